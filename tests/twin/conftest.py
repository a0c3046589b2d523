import pytest

from lab_helpers.twin.twin_cluster import TwinCluster


@pytest.fixture
def twin_of(home):
    """Backend: embedded."""
    made = []

    def make(source):
        made.append(TwinCluster.create(home.twin, source, "embedded"))
        return made[-1]

    yield make
    for twin in made:
        twin.close()
