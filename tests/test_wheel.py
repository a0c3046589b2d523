"""The wheel alone, outside the checkout, on the embedded backend."""

import json
import os
import site
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import urllib3

from lab_helpers import material
from lab_helpers.kube.waiting import poll


def install(tmp_path):
    """A new environment with our wheel. It borrows the dependencies, to need no download."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=material.ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    prefix = tmp_path / "env"
    venv.create(prefix, symlinks=True)
    pip = [sys.executable, "-m", "uv", "pip", "install", "--no-deps", "--offline", "--no-cache"]
    subprocess.run([*pip, "--python", prefix / "bin" / "python", wheel], check=True)
    packages = sysconfig.get_path("purelib", vars={"base": prefix})
    Path(packages, "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    os.environ["JUPYTERLAB_DIR"] = str(Path(sys.prefix, "share", "jupyter", "lab"))
    return prefix


def test_start_and_verify_work_from_the_wheel(tmp_path, cluster):
    prefix = install(tmp_path)
    schedlab = prefix / "bin" / "schedlab"
    where = [prefix / "bin" / "python", "-c", "from lab_helpers.material import *; print(ROOT)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(prefix))
    assert (prefix / "share" / "jupyter" / "labextensions" / "schedlab" / "package.json").exists()

    verify = [schedlab, "verify", "01", "--backend", "embedded"]
    verified = subprocess.run(verify, cwd=tmp_path, capture_output=True, text=True)
    assert verified.returncode == 0, verified.stdout + verified.stderr

    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    os.environ["JUPYTER_TOKEN"] = "wheel"
    listing = []

    def serves():
        assert server.poll() is None
        try:
            answer = urllib3.request("GET", f"http://127.0.0.1:{port}/api/contents?token=wheel")
        except urllib3.exceptions.HTTPError:
            return False
        listing.extend(entry["name"] for entry in json.loads(answer.data)["content"])
        return True

    start = [schedlab, "start", "mine", "--no-browser", "--port", str(port)]
    with subprocess.Popen(start, cwd=tmp_path, stdin=subprocess.DEVNULL) as server:
        try:
            poll(serves, "JupyterLab", timeout=120)
        finally:
            server.terminate()
    course = [path.name for path in material.NOTEBOOKS.glob("*.ipynb")]
    assert sorted(listing) == sorted([*course, "diagrams", "glossary.md"])
