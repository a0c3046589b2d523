import pytest
import yaml

from lab_helpers import lint


@pytest.fixture
def linted(tmp_path):
    """The findings for some objects, or for a text."""

    def run(*documents, **options):
        file = tmp_path / "manifest.yaml"
        texts = (d if isinstance(d, str) else yaml.safe_dump(d, sort_keys=False) for d in documents)
        file.write_text("---\n".join(texts))
        return lint(file, **options)

    return run
