"""A learner with work to lose, on the embedded backend."""

import contextlib
import socket
from urllib.parse import urlsplit

import psutil
import pytest
import yaml

from lab_helpers.cluster import lifecycle
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Session
from lab_helpers.kube.watch_cache import WatchCache


class Learner:
    def __init__(self, home, lab):
        self.home, self.lab = home, lab
        self.ports = set()
        self.progress = Progress(home.progress_file)
        self.progress.record_check("01-how-pods-land", "earlier", passed=True)
        self.earlier = self.progress.of("01-how-pods-land", "exercises")
        self.notebook = home.path / "notebooks" / "mine.ipynb"
        self.notebook.parent.mkdir()
        self.notebook.write_text("my edits")

    def open_lab(self):
        session = Session(lifecycle.up(self.home, "embedded"), self.lab)
        session.open()
        server = yaml.safe_load(self.home.kubeconfig.read_text())["clusters"][0]["cluster"][
            "server"
        ]
        self.ports.add(urlsplit(server).port)
        return session

    def passes_the_exercise(self):
        session = self.open_lab()
        session.start("ssd")
        stage = session.stage()
        pod = stage.manifest("web.yaml")
        pod["spec"]["nodeSelector"] = {"disk": "ssd"}
        stage.apply(pod)
        return session.check("ssd").state == "passed"

    def processes(self):
        """Found by their folder, and not by our own records."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.cwd().startswith(str(self.home.cluster_dir)):
                    found.append(process)
        return found


@pytest.fixture
def learner(home, tiny):
    """After each test, their work must be whole, and `down` must leave nothing behind."""
    learner = Learner(home, tiny)
    yield learner
    if cluster := lifecycle.current(home):
        WatchCache.release(cluster.kube)
    lifecycle.down(home)
    assert learner.progress.of("01-how-pods-land", "exercises") == learner.earlier
    assert learner.notebook.read_text() == "my edits"
    assert learner.processes() == []
    assert not home.cluster_dir.exists()
    for port in learner.ports:
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", port)) != 0
