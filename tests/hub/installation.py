"""What docs/hub.md has an instructor install, in a folder that every account can read.

The checkout, its environment and its interpreter may all be in somebody's private home.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from lab_helpers import material
from lab_helpers.cluster.home import cache_dir


def public_python():
    """An interpreter that fits this environment's packages, and that any account may run."""
    name = f"python{sysconfig.get_python_version()}"
    for python in (Path(sys.base_prefix, "bin", name), Path("/usr/bin", name)):
        real = python.resolve()
        if real.exists() and all(path.stat().st_mode & 0o001 for path in (real, *real.parents)):
            return python
    return None


def install(prefix):
    """Our wheel and the programs. The rest is borrowed, to need no download."""
    _run(public_python(), "-m", "venv", "--without-pip", prefix)
    packages = Path(sysconfig.get_path("purelib", "venv", vars={"base": prefix}))
    _borrow(sysconfig.get_path("purelib"), packages)
    for folder in ("etc/jupyter", "share/jupyter", "share/jupyterhub"):
        _borrow(Path(sys.prefix, folder), prefix / folder)

    _run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", prefix, cwd=material.ROOT)
    (wheel,) = prefix.glob("*.whl")
    pip = [sys.executable, "-m", "uv", "pip", "install", "--no-deps", "--offline", "--no-cache"]
    _run(*pip, "--python", prefix / "bin" / "python", wheel)
    _run(prefix / "bin" / "python", "-m", "compileall", "-q", packages / "lab_helpers")

    fetch = [prefix / "bin" / "schedlab", "fetch", "--backend", "embedded"]
    _run(*fetch)
    _borrow(cache_dir() / "programs", prefix / "cache" / "programs")
    _run(*fetch, env=os.environ | {"SCHEDLAB_CACHE": str(prefix / "cache")})


def add_team_lab(prefix):
    _run(prefix / "bin" / "schedlab", "new-lab", "gpu-pools", prefix / "course")
    _run("chmod", "-R", "a+rX", prefix / "course")


def _run(*command, **options):
    subprocess.run(command, check=True, umask=0o022, **options)


def _borrow(source, target):
    ours = shutil.ignore_patterns("*schedlab*", "lab_helpers")
    shutil.copytree(
        source, target, symlinks=True, ignore=ours, copy_function=_link_or_copy, dirs_exist_ok=True
    )


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)
