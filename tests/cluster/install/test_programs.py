"""Downloads are tested against a channel, and a proxy, that the test itself serves."""

import hashlib
import io
import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lab_helpers.cluster.embedded.pki import write_credentials
from lab_helpers.cluster.install import programs
from lab_helpers.errors import SchedlabError

CA_SETTINGS = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SCHEDLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("sys.prefix", str(tmp_path / "venv"))
    for name in (*CA_SETTINGS, "CONDA_PREFIX", "HTTPS_PROXY", "NO_PROXY", "ALL_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)


def script(path, says):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{says}'\n")
    path.chmod(0o755)
    return path


def write_channel(folder):
    index = {"name": "etcd", "version": "3.4.16", "build": "0", "build_number": 0, "depends": []}
    index["subdir"] = programs.conda_platform()
    files = {
        "info/index.json": json.dumps(index),
        "info/files": "bin/etcd\n",
        "bin/etcd": "from the mirror",
    }
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:bz2") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    record = index | {"sha256": hashlib.sha256(archive.getvalue()).hexdigest(), "timestamp": 10**12}
    for subdir, packages in ((index["subdir"], {"etcd-3.4.16-0.tar.bz2": record}), ("noarch", {})):
        (folder / subdir).mkdir(parents=True)
        (folder / subdir / "repodata.json").write_text(json.dumps({"packages": packages}))
    (folder / index["subdir"] / "etcd-3.4.16-0.tar.bz2").write_bytes(archive.getvalue())


@pytest.fixture
def serve(tmp_path):
    servers = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            self.server.asked.append(self.requestline)

    def start(tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "web"))
        server.asked = []
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def mirror(tmp_path, serve, monkeypatch):
    """A channel behind a certificate authority of its own."""
    write_channel(tmp_path / "web" / "conda-forge")
    write_credentials(tmp_path / "pki", tmp_path / "unused", 1)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "pki" / "server.crt", tmp_path / "pki" / "server.key")
    server = serve(tls)
    url = f"https://127.0.0.1:{server.server_port}/conda-forge"
    monkeypatch.setenv("SCHEDLAB_CONDA_MIRROR", url)
    return server


@pytest.mark.parametrize("setting", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_mirror_is_used_with_the_users_ca_and_only_once(mirror, tmp_path, monkeypatch, setting):
    monkeypatch.setenv(setting, str(tmp_path / "pki" / "ca.crt"))
    said = []
    assert programs.require("etcd", report=said.append)["etcd"].read_text() == "from the mirror"
    mirror.asked.clear()
    programs.require("etcd", report=said.append)
    assert (said, mirror.asked) == (["Downloading etcd 3.4.16"], [])


def test_a_corrupt_download_is_refused_and_the_next_one_works(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "pki" / "ca.crt"))
    (package,) = (tmp_path / "web").rglob("*.tar.bz2")
    whole = package.read_bytes()
    package.write_bytes(whole[:100] + b"oops" + whole[104:])
    with pytest.raises(SchedlabError, match="Could not download etcd"):
        programs.require("etcd")
    assert not programs.is_at_hand("etcd")
    package.write_bytes(whole)
    assert programs.require("etcd")["etcd"].read_text() == "from the mirror"


def test_a_program_that_was_damaged_in_the_cache_is_got_again(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "pki" / "ca.crt"))
    programs.require("etcd")["etcd"].write_text("oops")
    assert programs.is_damaged("etcd")
    programs.discard("etcd")
    assert programs.require("etcd")["etcd"].read_text() == "from the mirror"


def test_ctrl_c_ends_a_download_and_the_next_one_works(mirror, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        stalling = {"SCHEDLAB_CONDA_MIRROR": f"http://127.0.0.1:{silent.getsockname()[1]}/channel"}
        with subprocess.Popen(
            [sys.executable, "-m", "lab_helpers", "up"],
            env=os.environ | stalling,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
            # A test run in the background would hand down an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as up:
            silent.settimeout(120)
            with silent.accept()[0]:
                os.killpg(up.pid, signal.SIGINT)  # as a terminal does
                assert "Traceback" not in up.communicate(timeout=60)[1]
    assert up.returncode == 130
    assert not programs.is_at_hand("kubectl")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "pki" / "ca.crt"))
    assert programs.require("etcd")["etcd"].read_text() == "from the mirror"


def test_an_untrusted_mirror_names_the_settings(mirror):
    with pytest.raises(SchedlabError, match=r"(?s)Could not download etcd.*SSL_CERT_FILE"):
        programs.require("etcd")


def test_the_users_proxy_is_asked(mirror, serve, monkeypatch):
    proxy = serve()
    monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{proxy.server_port}")
    with pytest.raises(SchedlabError):
        programs.require("etcd")
    assert proxy.asked[0].startswith(f"CONNECT 127.0.0.1:{mirror.server_port}")
    assert mirror.asked == []


@pytest.mark.parametrize(("version", "fits"), [("3.5.21", True), ("3.3.9", False)])
def test_the_active_environment_serves_if_it_fits(mirror, tmp_path, monkeypatch, version, fits):
    own = script(tmp_path / "conda" / "bin" / "etcd", f"etcd Version: {version}")
    monkeypatch.setenv("CONDA_PREFIX", str(tmp_path / "conda"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "pki" / "ca.crt"))
    assert (programs.require("etcd")["etcd"] == own) is fits


def test_where_conda_forge_has_no_kubectl_the_one_on_the_path_serves(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "conda_platform", lambda: "osx-64")
    monkeypatch.setenv("PATH", str(tmp_path / "desktop"))
    with pytest.raises(SchedlabError, match="no kubectl for osx-64"):
        programs.require("kubectl")
    own = script(tmp_path / "desktop" / "kubectl", "v1.33.0")
    assert programs.require("kubectl") == {"kubectl": own}
