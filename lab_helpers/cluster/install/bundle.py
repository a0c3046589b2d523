"""The downloads in one zip file, to hand round a room. docs/workshops.md gives the format."""

import json
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from filelock import FileLock

from lab_helpers.cluster.engine import find_engine
from lab_helpers.cluster.home import cache_dir
from lab_helpers.cluster.install.node_image import IMAGE_SETTING, OFFICIAL_IMAGE, full_name
from lab_helpers.cluster.install.prefetch import Downloads, backends_here
from lab_helpers.cluster.install.programs import PACKAGES, conda_platform
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.reporting import OnProgress
from lab_helpers.versions import has_version

VERSION = 1
_CONTENTS = "schedlab-bundle.json"
_IMAGE = "node-image.tar"
_LONGEST_TRANSFER = 1800
# What zipfile raises for a file that is cut off, or has a wrong byte somewhere.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError)


def write_bundle(downloads: Downloads, path: Path, report: OnProgress) -> None:
    contents: Obj = {
        "version": VERSION,
        "platform": conda_platform(),
        "programs": {name: PACKAGES[name].version for name in downloads.programs},
        "image": None,
    }
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".schedlab-") as folder:
            files = {f"programs/{name}": file for name, file in downloads.programs.items()}
            if downloads.engine and downloads.image:
                report("Saving the node image")
                # `save` keeps tags and not digests, and a pull by digest sets no tag.
                tag = downloads.image.partition("@")[0]
                contents["image"], files[_IMAGE] = tag, Path(folder, _IMAGE)
                downloads.engine.run("tag", downloads.image, tag)
                downloads.engine.run(
                    "save", f"--output={files[_IMAGE]}", tag, timeout=_LONGEST_TRANSFER
                )
            report(f"Writing {path}")
            draft = Path(folder, "bundle.zip")
            with zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                archive.writestr(_CONTENTS, json.dumps(contents, indent=1))
                for member, file in files.items():
                    archive.write(file, member)
            draft.replace(path)
    except OSError as error:
        raise SchedlabError(
            f"Could not write {path}: {error.strerror}. Name a file on a disk with 3 GB free."
        ) from error


def install_bundle(path: Path, report: OnProgress) -> None:
    """Nothing reaches the cache until all of the bundle has been read and found whole."""
    try:
        cache_dir().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache_dir(), prefix=".bundle-") as folder:
            contents = _unpack(path, Path(folder), report)
            for name in contents["programs"]:
                _install_program(name, Path(folder, name))
            if contents["image"]:
                _load_image(contents, Path(folder, _IMAGE), report)
    except OSError as error:
        raise SchedlabError(
            f"Could not install {path}: {error.strerror} ({error.filename or cache_dir()}).\n"
            "Give the zip file itself, and leave 3 GB free where SCHEDLAB_CACHE is."
        ) from error


def _unpack(path: Path, folder: Path, report: OnProgress) -> Obj:
    try:
        with zipfile.ZipFile(path) as archive:
            contents: Obj = json.loads(archive.read(_CONTENTS))
            _refuse_mismatch(path, contents)
            report(f"Unpacking {path}")
            # The names are our own, so that no path in the archive is ever written to.
            members = {f"programs/{name}": name for name in contents["programs"]}
            for member, name in (members | ({_IMAGE: _IMAGE} if contents["image"] else {})).items():
                with archive.open(member) as packed, (folder / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except (*_DAMAGE, TypeError, AttributeError) as error:
        raise SchedlabError(
            f"{path} is damaged, or is not a schedlab bundle.\n"
            "Copy it again, or make one with `schedlab fetch --bundle FILE`."
        ) from error
    return contents


def _refuse_mismatch(path: Path, contents: Obj) -> None:
    if not has_version(contents, VERSION, path, "Upgrade, to install it."):
        raise ValueError("no version")
    if contents["platform"] != conda_platform():
        raise SchedlabError(
            f"{path} is for {contents['platform']}, and this machine is {conda_platform()}.\n"
            "Ask for a bundle that was made on a machine like yours, or run `schedlab fetch`."
        )
    for name, version in contents["programs"].items():
        if name not in PACKAGES or version != PACKAGES[name].version:
            raise SchedlabError(
                f"{path} holds {name} {version}, which this release of schedlab does not use.\n"
                "Install the release that made the bundle, or ask for a new bundle."
            )


def _install_program(name: str, file: Path) -> None:
    """Each program is one file that needs no library, so it can do without its package."""
    prefix = PACKAGES[name].prefix
    (prefix / "bin").mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        file.chmod(0o755)
        file.replace(prefix / "bin" / name)
        (prefix / ".complete").touch()


def _load_image(contents: Obj, file: Path, report: OnProgress) -> None:
    try:
        engine = find_engine()
    except SchedlabError as error:
        if "embedded" not in backends_here() or "etcd" not in contents["programs"]:
            raise SchedlabError(f"{error}\nThen install the bundle again, for its image.") from None
        report(
            "Leaving out the node image, since no engine answers. The embedded backend is ready."
        )
        return
    report("Loading the node image")
    engine.run("load", f"--input={file}", timeout=_LONGEST_TRANSFER)
    if contents["image"] != full_name(OFFICIAL_IMAGE).partition("@")[0]:
        report(
            f"This is not kind's official image. To use it, set {IMAGE_SETTING}={contents['image']}"
        )
