"""Running another version of Kubernetes than the course's, for `schedlab verify --kubernetes`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from lab_helpers.cluster.choices import asked_backend
from lab_helpers.cluster.install import prefetch, programs
from lab_helpers.cluster.older_api import ALPHA_SINCE
from lab_helpers.errors import SchedlabError
from lab_helpers.model.releases import format_release
from lab_helpers.reporting import OnProgress
from lab_helpers.text.wording import joined

_VERSION = re.compile(r"v?([0-9]{1,3}\.[0-9]{1,3}(?:\.[0-9]{1,3})?)")


def require_embedded(backend: str | None) -> None:
    if (asked := asked_backend(backend)) not in ("auto", "embedded"):
        raise SchedlabError(
            f"--kubernetes works only on the embedded backend, and not on {asked}. "
            "Give `--backend embedded`."
        )
    if "embedded" not in prefetch.backends_here():
        raise SchedlabError(
            "--kubernetes works only on the embedded backend, which does not run on "
            f"{programs.conda_platform()}. Use Linux on x86-64."
        )


def find_version(asked: str, report: OnProgress) -> str:
    """`v1.33.4` is 1.33.4, and `1.33` is the newest 1.33.x that has a package."""
    if not (match := _VERSION.fullmatch(asked)):
        raise SchedlabError(
            f"{asked!r} is not a Kubernetes version. Write one like 1.33.4, "
            "or like 1.33 for its newest patch release."
        )
    wanted = _numbers(match[1])
    if wanted[:2] < ALPHA_SINCE:
        raise SchedlabError(
            f"The labs can't run on Kubernetes {match[1]}: it has no MutatingAdmissionPolicy. "
            f"Choose {format_release(ALPHA_SINCE)} or later."
        )
    # So that it also works offline.
    if match[1] == programs.KUBERNETES_VERSION or programs.is_server_cached(match[1]):
        return match[1]
    report("Asking conda-forge which versions it has")
    offered = sorted(filter(_VERSION.fullmatch, programs.server_versions()), key=_numbers)
    if fitting := [version for version in offered if _numbers(version)[: len(wanted)] == wanted]:
        return fitting[-1]
    newest = {_numbers(v)[:2]: v for v in offered if _numbers(v)[:2] >= ALPHA_SINCE}
    advice = f"Choose one that it has, such as {joined(list(newest.values()))}."
    raise SchedlabError(
        f"conda-forge has no package of Kubernetes {match[1]}. "
        + (advice if newest else "If you use a mirror, check SCHEDLAB_CONDA_MIRROR.")
    )


@contextmanager
def using_version(version: str) -> Iterator[None]:
    """For each cluster that this process or a child of it makes or uses meanwhile."""
    before = os.environ.get(programs.VERSION_SETTING, "")
    os.environ[programs.VERSION_SETTING] = version
    try:
        yield
    finally:
        os.environ[programs.VERSION_SETTING] = before


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))
