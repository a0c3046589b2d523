"""`schedlab singleuser`, which a JupyterHub runs for each learner."""

import os
import tempfile
from importlib.util import find_spec
from typing import Annotated

import typer

from lab_helpers.cli.console import say
from lab_helpers.errors import SchedlabError


def singleuser(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[OPTION]...", help="For jupyterhub-singleuser.")
    ] = None,
) -> None:
    """For a JupyterHub to run: copy the course and serve it to one learner."""
    from lab_helpers.cli.jupyter import SETTINGS, hand_out, singleuser_arguments

    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        raise SchedlabError(
            "A JupyterHub runs this command, as its Spawner.cmd. On your own, run `schedlab start`."
        )
    if not find_spec("jupyterhub"):
        raise SchedlabError(
            "JupyterHub is not installed beside schedlab. In a checkout: pip install '.[hub]'"
        )
    os.umask(0o077)  # on many systems, other accounts may look into a home folder
    folder, first_notebook = hand_out(os.environ.get("JUPYTERHUB_ROOT_DIR"))  # its notebook_dir
    _point_kubectl_at_the_lab()
    _join_the_room()
    # Not in the home folder: a kernel's sockets go here, and their paths can't pass 107 bytes.
    with tempfile.TemporaryDirectory(prefix="schedlab-") as runtime:
        os.environ.update(SETTINGS, JUPYTER_RUNTIME_DIR=runtime)
        from jupyterhub.singleuser import main

        main([*singleuser_arguments(folder, first_notebook), *(arguments or [])])


def _join_the_room() -> None:
    """Here and not in each kernel, or the homes that `schedlab verify` makes would join too."""
    from lab_helpers.classroom.room.membership import MembershipFiles
    from lab_helpers.cluster.home import Home

    MembershipFiles(Home.default()).join_hub()


def _point_kubectl_at_the_lab() -> None:
    """No cluster starts yet, so that a whole room can log in at once."""
    from lab_helpers.cluster.environment import install_commands, lab_settings
    from lab_helpers.cluster.home import Home
    from lab_helpers.cluster.install.programs import require

    home = Home.default()
    install_commands(home, require("kubectl", report=say)["kubectl"])
    os.environ.update(lab_settings(home))
