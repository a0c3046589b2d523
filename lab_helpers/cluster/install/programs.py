"""Finding the Kubernetes programs: in the active environment, in the cache, or on conda-forge."""

import os
import platform
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from lab_helpers.cluster.home import cache_dir
from lab_helpers.errors import SchedlabError
from lab_helpers.model.releases import Release
from lab_helpers.reporting import OnProgress, quiet

# The course's version. All else derives from it, or tests/cluster/test_version.py holds it to it.
KUBERNETES_VERSION = "1.34.3"
# Not for users: `verify --kubernetes` tells its kernels in this way, and through them their twins.
VERSION_SETTING = "SCHEDLAB_VERIFY_KUBERNETES"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    fitting: str  # a pattern for the versions that may stand in for this one
    platforms: tuple[str, ...]
    version_arguments: tuple[str, ...] = ("--version",)

    @property
    def prefix(self) -> Path:
        return cache_dir() / "programs" / f"{self.name}-{self.version}"


def _exactly(version: str) -> str:
    return rf"v{re.escape(version)}\b"


# The labs quote the scheduler's messages, which change even between patch releases.
_SERVER = Package(
    "kubernetes-server", KUBERNETES_VERSION, _exactly(KUBERNETES_VERSION), ("linux-64", "osx-arm64")
)
_ETCD = Package("etcd", "3.4.16", r"Version: 3\.[4-6]\.", ("linux-64",))
_KUBECTL = Package(
    "kubernetes-client",
    KUBERNETES_VERSION,
    _exactly(KUBERNETES_VERSION.rpartition(".")[0]),
    ("linux-64", "osx-arm64"),
    ("version", "--client"),
)
_KIND = Package(
    "kubernetes-kind", "0.31.0", r"0\.31\.", ("linux-64", "linux-aarch64", "osx-64", "osx-arm64")
)
PACKAGES = {
    "kube-apiserver": _SERVER,
    "kube-controller-manager": _SERVER,
    "kube-scheduler": _SERVER,
    "kubelet": _SERVER,
    "kubeadm": replace(_SERVER, version_arguments=("version",)),
    "etcd": _ETCD,
    "kubectl": _KUBECTL,
    "kind": _KIND,
}
CA_SETTINGS = ("SSL_CERT_FILE", "CONDA_SSL_VERIFY", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def conda_platform() -> str:
    """This machine, as conda-forge names it."""
    system = {"Linux": "linux", "Darwin": "osx", "Windows": "win"}.get(platform.system(), "unknown")
    machine = platform.machine().lower()
    return f"{system}-{'64' if machine in ('x86_64', 'amd64') else machine}"


def version_in_use() -> str:
    return os.environ.get(VERSION_SETTING) or KUBERNETES_VERSION


def release_in_use() -> Release:
    major, minor, _ = version_in_use().split(".")
    return int(major), int(minor)


def require(*names: str, report: OnProgress = quiet) -> dict[str, Path]:
    """The path of each program, downloading only what is missing."""
    return {name: _from_environment(name) or _from_conda_forge(name, report) for name in names}


def is_server_cached(version: str) -> bool:
    return bool(_from_cache("kube-apiserver", replace(_SERVER, version=version)))


def server_versions() -> set[str]:
    """Those that conda-forge, or its mirror, has for this machine."""
    return set(_ask_channel(f"list the versions of {_SERVER.name}", _SERVER.name).split())


def is_at_hand(name: str) -> bool:
    """Whether `require` would have nothing to download."""
    return bool(_from_cache(name) or _from_environment(name))


def is_damaged(name: str) -> bool:
    cached = _from_cache(name)
    return cached is not None and not _fits(cached, _package(name))


def discard(name: str) -> None:
    """With the downloaded packages, whose files are the same ones under other names."""
    package = _package(name)
    for folder in (package.prefix, *(cache_dir() / "packages").glob(f"{package.name}-*/")):
        shutil.rmtree(folder, ignore_errors=True)


def _package(name: str) -> Package:
    package, version = PACKAGES[name], version_in_use()
    if package.version == KUBERNETES_VERSION != version:
        return replace(package, version=version, fitting=_exactly(version))
    return package


def _from_cache(name: str, package: Package | None = None) -> Path | None:
    prefix = (package or _package(name)).prefix
    program = prefix / "bin" / name
    return program if (prefix / ".complete").exists() and program.exists() else None


def _from_environment(name: str) -> Path | None:
    prefixes = filter(None, (sys.prefix, os.environ.get("CONDA_PREFIX")))
    candidates = (Path(prefix, "bin", name) for prefix in prefixes)
    return next((path for path in candidates if _fits(path, _package(name))), None)


def _fits(program: Path, package: Package) -> bool:
    try:
        said = subprocess.run(
            [program, *package.version_arguments], capture_output=True, text=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return re.search(package.fitting, said.stdout) is not None


def _from_conda_forge(name: str, report: OnProgress) -> Path:
    package = _package(name)
    if conda_platform() not in package.platforms:
        return _from_path(name)
    if cached := _from_cache(name, package):
        return cached
    report(f"Downloading {package.name} {package.version}")
    try:
        package.prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{package.prefix}.lock"):
            if not _from_cache(name, package):
                shutil.rmtree(package.prefix, ignore_errors=True)
                _download(package)
                (package.prefix / ".complete").touch()
    except OSError as error:
        raise SchedlabError(
            f"Could not download {package.name} to {cache_dir()}: {error.strerror}.\n"
            "Set SCHEDLAB_CACHE to a folder that you can write to, with 1 GB free."
        ) from error
    return package.prefix / "bin" / name


def _from_path(name: str) -> Path:
    """The last resort, where conda-forge has no build. Docker Desktop brings a kubectl."""
    for folder in os.get_exec_path():
        # A lab's shell has our own kubectl script on its PATH.
        if (found := shutil.which(name, path=folder)) and not Path(folder, ".schedlab").exists():
            return Path(found)
    raise SchedlabError(
        f"conda-forge has no {name} for {conda_platform()}, and there is none on your PATH.\n"
        f"Install {name} {PACKAGES[name].version}, then run this again."
    )


def _download(package: Package) -> None:
    spec = f"{package.name}=={package.version}"
    _ask_channel(f"download {package.name} {package.version}", spec, package.prefix)


def _ask_channel(task: str, *arguments: str | Path) -> str:
    channel = os.environ.get("SCHEDLAB_CONDA_MIRROR") or "conda-forge"
    environment = dict(os.environ)
    bundles = (os.environ.get(setting, "") for setting in CA_SETTINGS)
    if bundle := next((path for path in bundles if Path(path).is_file()), None):
        environment["SSL_CERT_FILE"] = bundle  # the one setting that rattler reads
    # A process of its own: Ctrl-C ends it at once, and a kernel's event loop is not in the way.
    download = subprocess.run(
        [sys.executable, "-m", "lab_helpers.cluster.install.download", channel, *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    )
    if download.returncode:
        reason = download.stdout.strip() or f"the download ended with {download.returncode}"
        raise SchedlabError(
            f"Could not {task}: {reason}\n"
            "Behind a proxy, set HTTPS_PROXY, and SSL_CERT_FILE if it has its own certificate. "
            "To use a mirror of conda-forge, set SCHEDLAB_CONDA_MIRROR to its URL."
        )
    return download.stdout
