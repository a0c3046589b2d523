"""Where schedlab keeps its state and its downloads."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


def _folder(setting: str, default: Path) -> Path:
    return Path(os.environ.get(setting) or default).expanduser().resolve()


def cache_dir() -> Path:
    """Downloaded programs. Homes share it."""
    return _folder("SCHEDLAB_CACHE", platformdirs.user_cache_path("schedlab"))


@dataclass(frozen=True)
class Home:
    """One learner's state: at most one cluster, and their progress."""

    path: Path

    @classmethod
    def default(cls) -> "Home":
        return cls(_folder("SCHEDLAB_HOME", platformdirs.user_data_path("schedlab")))

    @property
    def cluster_dir(self) -> Path:
        """All that belongs to the running cluster. `down` removes it."""
        return self.path / "cluster"

    @property
    def kubeconfig(self) -> Path:
        return self.cluster_dir / "kubeconfig"

    @property
    def bin_dir(self) -> Path:
        return self.path / "bin"

    @property
    def progress_file(self) -> Path:
        return self.path / "progress.json"

    @property
    def twin(self) -> "Home":
        """A copy of the user's own cluster stands beside the lab's."""
        return Home(self.path / "twin")

    @property
    def preview(self) -> "Home":
        """So does the twin that a preview makes and removes."""
        return Home(self.path / "preview")

    def log(self, program: str) -> Path:
        return self.cluster_dir / f"{program}.log"
