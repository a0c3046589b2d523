"""Backend: embedded."""

from lab_helpers.manifests.schema import SCHEMA_FILE
from scripts.generate_schema import schema_text


def test_the_stored_schema_is_the_api_servers(cluster):
    is_current = SCHEMA_FILE.read_text() == schema_text(cluster.kube)
    assert is_current, "Run `python -m scripts.generate_schema`."
