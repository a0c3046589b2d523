"""Build a kind node image from Debian's and conda-forge's packages, with no registry.

Prints the path of an archive for `docker load` or `podman load`. Needs root, for debootstrap.
"""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from filelock import FileLock

from lab_helpers.cluster.home import cache_dir
from lab_helpers.cluster.install.programs import require
from lab_helpers.errors import SchedlabError

HERE = Path(__file__).resolve().parent
FILES = HERE / "files"
VERSION = (FILES / "kind/version").read_text().strip()
IMAGE = f"localhost/schedlab/node:{VERSION}"
PATH = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

SUITE = "bookworm"
PACKAGES = (
    "catatonit conntrack containerd containernetworking-plugins dbus ethtool iproute2 iptables "
    "kmod mount procps runc socat systemd systemd-sysv util-linux"
)
NODE_PROGRAMS = ("kubeadm", "kubectl", "kubelet")
# The names that kubeadm asks for. files/usr/local/bin/kubeadm tells it etcd's tag.
CONTROL_PLANE_IMAGES = {
    "etcd": "registry.k8s.io/etcd:3.4.16-0",
    "kube-apiserver": f"registry.k8s.io/kube-apiserver:{VERSION}",
    "kube-controller-manager": f"registry.k8s.io/kube-controller-manager:{VERSION}",
    "kube-scheduler": f"registry.k8s.io/kube-scheduler:{VERSION}",
}
PAUSE_IMAGE = "registry.k8s.io/pause:3.10"
LOADER = "usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2"


def build() -> Path:
    cache = cache_dir() / "node-image"
    cache.mkdir(parents=True, exist_ok=True)
    programs = require(*NODE_PROGRAMS, *CONTROL_PLANE_IMAGES)
    files = {str(f.relative_to(FILES)): f for f in sorted(FILES.rglob("*")) if f.is_file()}
    sources = {"build": Path(__file__), **files, **programs}
    with FileLock(cache / "lock"):
        debian = cached(cache, "debian", [SUITE, PACKAGES], write_debian)
        return cached(
            cache,
            "node",
            [f"{name} {is_program(file)} {digest(file)}" for name, file in sorted(sources.items())],
            lambda archive: write_node_image(archive, debian, files, programs),
        )


def cached(cache: Path, name: str, inputs: Iterable[str], write: Callable[[Path], None]) -> Path:
    """The archive made from these inputs. A new one replaces those made from others."""
    key = hashlib.sha256("\n".join(inputs).encode()).hexdigest()[:12]
    archive = cache / f"{name}-{key}.tar"
    if not archive.exists():
        print(f"Building {archive.name}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            write(draft := Path(scratch) / archive.name)
            for outdated in cache.glob(f"{name}-*.tar"):
                outdated.unlink()
            draft.rename(archive)
    return archive


def write_debian(layer: Path) -> None:
    if os.geteuid() != 0 or not shutil.which("debootstrap"):
        raise SchedlabError("The node image needs debootstrap. Install it, and run this as root.")
    root = layer.with_name("root")
    # In a mount namespace of its own, an interrupted debootstrap leaves no /proc mounted.
    command = ["unshare", "--mount", "debootstrap", "--variant=minbase"]
    command += [f"--include={','.join(PACKAGES.split())}", SUITE, str(root)]
    if mirror := os.environ.get("SCHEDLAB_DEBIAN_MIRROR"):
        command.append(mirror)
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise SchedlabError(
            f"debootstrap failed:\n{result.stdout[-2000:]}\n"
            "If Debian's mirror is out of reach, name another in SCHEDLAB_DEBIAN_MIRROR."
        )
    # Every node copies /var when it starts.
    for folder in ("var/cache/apt", "var/lib/apt", "var/lib/dpkg/info", "usr/share/doc"):
        shutil.rmtree(root / folder)
    with tarfile.open(layer, "w") as tar:
        tar.add(root, ".", filter=lambda entry: None if entry.isdev() else entry)


def write_node_image(
    archive: Path, debian: Path, files: Mapping[str, Path], programs: Mapping[str, Path]
) -> None:
    scratch = archive.parent
    pause = extract(debian, "usr/bin/catatonit", scratch)
    loader = extract(debian, LOADER, scratch)
    contents = {**files, **{f"usr/bin/{name}": programs[name] for name in NODE_PROGRAMS}}

    def add_inner_image(path: str, tag: str, held: Mapping[str, Path], **config: object) -> None:
        contents[path] = image = scratch / Path(path).name
        write_image(image, tag, [write_layer(scratch / "inner.tar", held)], config)

    add_inner_image(
        "kind/images/pause.tar",
        PAUSE_IMAGE,
        {"pause": pause},
        Entrypoint=["/pause", "-P"],
        User="65535:65535",
    )
    for name, tag in CONTROL_PLANE_IMAGES.items():
        held = {f"usr/local/bin/{name}": programs[name], "lib64/ld-linux-x86-64.so.2": loader}
        add_inner_image(f"kind/images/control-plane/{name}.tar", tag, held, Env=[PATH])

    config = {
        "Entrypoint": ["/usr/local/bin/entrypoint"],
        "Env": [PATH, "container=docker"],
        "StopSignal": "SIGRTMIN+3",  # systemd's signal to halt
    }
    write_image(archive, IMAGE, [debian, write_layer(scratch / "node.tar", contents)], config)


def extract(layer: Path, path: str, folder: Path) -> Path:
    subprocess.run(["tar", "-xf", layer, "-C", folder, f"./{path}"], check=True)
    return folder / path


def write_layer(layer: Path, contents: Mapping[str, Path]) -> Path:
    with tarfile.open(layer, "w") as tar:
        for path, source in contents.items():
            entry = tarfile.TarInfo(path)
            entry.size = source.stat().st_size
            entry.mode = 0o755 if is_program(source) else 0o644
            with source.open("rb") as data:
                tar.addfile(entry, data)
    return layer


def write_image(archive: Path, tag: str, layers: list[Path], config: Mapping[str, object]) -> None:
    """Write the format of `docker save`, which Docker, Podman and containerd all load."""
    digests = [digest(layer) for layer in layers]
    names = [f"{layer_digest}.tar" for layer_digest in digests]
    documents = {
        "config.json": {
            "architecture": "amd64",
            "os": "linux",
            "config": config,
            "rootfs": {"type": "layers", "diff_ids": [f"sha256:{d}" for d in digests]},
        },
        "manifest.json": [{"Config": "config.json", "RepoTags": [tag], "Layers": names}],
    }
    with tarfile.open(archive, "w") as tar:
        for name, document in documents.items():
            data = json.dumps(document).encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
        for name, layer in zip(names, layers, strict=True):
            tar.add(layer, name)


def is_program(file: Path) -> bool:
    return os.access(file, os.X_OK)


def digest(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()


if __name__ == "__main__":
    try:
        print(build())
    except SchedlabError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
