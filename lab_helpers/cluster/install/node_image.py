"""Which node image to use, and getting it."""

import os

from lab_helpers.cluster.engine import Engine, EngineError
from lab_helpers.cluster.install.programs import KUBERNETES_VERSION
from lab_helpers.errors import SchedlabError
from lab_helpers.reporting import OnProgress

IMAGE_SETTING = "SCHEDLAB_NODE_IMAGE"
# By version, since an engine goes by the digest alone, and would run an old image under a new tag.
_DIGESTS = {"1.34.3": "@sha256:08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48"}
# kind's own default is a later Kubernetes.
OFFICIAL_IMAGE = f"kindest/node:v{KUBERNETES_VERSION}{_DIGESTS.get(KUBERNETES_VERSION, '')}"
_LONGEST_PULL = 3600


def wanted_image(in_config: str | None) -> str:
    """The setting wins over a node's own `image`, as kind's --image does."""
    return os.environ.get(IMAGE_SETTING) or in_config or OFFICIAL_IMAGE


def full_name(image: str) -> str:
    """With the registry that kind would assume. Podman assumes none."""
    first, slash, _ = image.partition("/")
    if slash and (first == "localhost" or "." in first or ":" in first):
        return image
    return f"docker.io/{image}" if slash else f"docker.io/library/{image}"


def held_image(engine: Engine, image: str) -> str | None:
    """The name under which the engine holds the image."""
    name = full_name(image)
    # An image that was moved by `save` and `load` has its tag, but no digest.
    candidates = [name, name.partition("@")[0]] if image == OFFICIAL_IMAGE else [name]
    return next((candidate for candidate in candidates if _holds(engine, candidate)), None)


def obtain_image(engine: Engine, image: str, report: OnProgress) -> str:
    """The same, after a pull if need be."""
    if held := held_image(engine, image):
        return held
    name, shown = full_name(image), image.partition("@")[0]
    report(f"Pulling the node image {shown}, which can take some minutes")
    try:
        engine.run("pull", "--quiet", "--", name, timeout=_LONGEST_PULL)
    except EngineError as error:
        raise SchedlabError(
            f"{engine.name.title()} could not pull the node image {shown}.\n{error.said}\n"
            f"If the registry is blocked, name a mirror's copy in {IMAGE_SETTING}, or build the "
            "image from packages, as docs/backends.md describes."
        ) from error
    return name


def _holds(engine: Engine, image: str) -> bool:
    try:
        engine.run("image", "inspect", "--", image)
    except EngineError:
        return False
    return True
