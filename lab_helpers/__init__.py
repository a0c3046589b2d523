"""schedlab's Python API. docs/python-api.md lists all that is public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lab_helpers.errors import SchedlabError
    from lab_helpers.kube.live import read_context
    from lab_helpers.manifests.dumps import read_dump, sample_cluster
    from lab_helpers.notebook.course_map import course_map
    from lab_helpers.notebook.lab import Lab, open_lab
    from lab_helpers.notebook.twin import Twin, open_twin
    from lab_helpers.tools.audit.run import audit
    from lab_helpers.tools.explain.report import Report, explain
    from lab_helpers.tools.findings.finding import Finding
    from lab_helpers.tools.findings.findings import Findings
    from lab_helpers.tools.lint.run import lint
    from lab_helpers.twin.preview import Preview, preview

__all__ = [
    "Finding",
    "Findings",
    "Lab",
    "Preview",
    "Report",
    "SchedlabError",
    "Twin",
    "audit",
    "course_map",
    "explain",
    "lint",
    "open_lab",
    "open_twin",
    "preview",
    "read_context",
    "read_dump",
    "sample_cluster",
]

# Imported on first use, so that reading a dump loads neither widgets nor the client.
_MODULES = {
    "Finding": "tools.findings.finding",
    "Findings": "tools.findings.findings",
    "Lab": "notebook.lab",
    "Preview": "twin.preview",
    "Report": "tools.explain.report",
    "SchedlabError": "errors",
    "Twin": "notebook.twin",
    "audit": "tools.audit.run",
    "course_map": "notebook.course_map",
    "explain": "tools.explain.report",
    "lint": "tools.lint.run",
    "open_lab": "notebook.lab",
    "open_twin": "notebook.twin",
    "preview": "twin.preview",
    "read_context": "kube.live",
    "read_dump": "manifests.dumps",
    "sample_cluster": "manifests.dumps",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
