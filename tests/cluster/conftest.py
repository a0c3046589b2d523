import pytest


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs an engine that succeeds, but for the given cases. Returns the log of its calls."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    for setting in ("KIND_EXPERIMENTAL_PROVIDER", "SCHEDLAB_NODE_IMAGE"):
        monkeypatch.delenv(setting, raising=False)

    def install(name, *cases):
        usual = f"--version) echo {name.title()} version;; context*) echo unix:///docker.sock;;"
        calls = tmp_path / f"{name}.calls"
        script = f'#!/bin/sh\necho "$*" >>{calls}\ncase "$*" in {" ".join(cases)} {usual} esac\n'
        (folder / name).write_text(script)
        (folder / name).chmod(0o755)
        return calls

    return install
