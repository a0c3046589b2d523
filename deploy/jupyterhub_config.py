"""A JupyterHub on one Linux x86-64 machine, with a Unix account for each learner.

docs/hub.md has the steps. The hub runs as root, from the environment that holds schedlab.
"""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)
installation = Path(sys.prefix)

# Passwords pass through here, so give it a certificate before you give it another address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The members of this Unix group log in with their Unix passwords.
c.PAMAuthenticator.allowed_groups = {"learners"}

c.Spawner.cmd = [str(installation / "bin" / "schedlab"), "singleuser"]
c.Spawner.env_keep = ["LANG", "LC_ALL"]
c.Spawner.environment = {
    "PATH": f"{installation / 'bin'}:/usr/local/bin:/usr/bin:/bin",
    "SCHEDLAB_BACKEND": "embedded",
    # Root fills it with `schedlab fetch`. One copy on disk is also one copy in memory.
    "SCHEDLAB_CACHE": str(installation / "cache"),
    "SCHEDLAB_IDLE_MINUTES": "30",
}
# Your team's own labs, if you have copied them there.
if (installation / "course" / "labs").is_dir():
    c.Spawner.environment["SCHEDLAB_COURSE"] = str(installation / "course")

# A room logs in all at once, and then a server takes longer than the default 30 s to answer.
c.Spawner.http_timeout = 300
c.Spawner.start_timeout = 300
