"""HTTP to the API server of a cluster that schedlab made."""

import json
import threading
from base64 import b64decode
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlencode

import urllib3
import yaml

from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.model.objects import Obj

# `start` and `open_lab` point KUBECONFIG at the lab, and keep the user's own value here.
USER_KUBECONFIG = "SCHEDLAB_USER_KUBECONFIG"
Query = dict[str, str | int]
ServerAndPool = tuple[str, urllib3.PoolManager]
_MOST_CONNECTIONS = 40  # a watch holds one for each kind
_NOT_RUNNING = "The lab's cluster is not running. Run the `open_lab` cell again, or `schedlab up`."
_SLOW = (
    "The lab's cluster is running, but its API server is slow to answer. Nothing is lost.\n"
    "Close programs that keep the machine busy, and try again."
)


class Connection:
    def __init__(self, kubeconfig: Path) -> None:
        self._kubeconfig = kubeconfig
        self._loading = threading.Lock()
        self._pool: ServerAndPool | None = None
        self._loaded_at: int | None = None

    def send(
        self,
        method: str,
        path: str,
        *,
        query: Query | None = None,
        body: object = None,
        content_type: str = "application/json",
        timeout: float = 60,
        stream: bool = False,
    ) -> urllib3.BaseHTTPResponse:
        server, pool = self._current_pool()
        # The API server records the agent as the manager of the fields that we write.
        headers = {"Content-Type": content_type, "User-Agent": "schedlab"}
        try:
            response = pool.request(
                method,
                f"{server.rstrip('/')}{path}?{urlencode(query or {})}",
                body=None if body is None else json.dumps(body, separators=(",", ":")),
                headers=headers,
                timeout=urllib3.Timeout(connect=10, read=timeout),
                retries=False,
                preload_content=not stream,
            )
        except (urllib3.exceptions.HTTPError, OSError) as error:
            is_slow = isinstance(error, urllib3.exceptions.ReadTimeoutError)
            raise Unreachable(_SLOW if is_slow else _NOT_RUNNING) from error
        if response.status >= 400:
            raise ApiError(response.status, response.data)
        return response

    def _current_pool(self) -> ServerAndPool:
        """Follows the kubeconfig, because a new cluster has a new port and new credentials."""
        try:
            written_at = self._kubeconfig.stat().st_mtime_ns
            with self._loading:
                if self._pool is None or written_at != self._loaded_at:
                    self._pool = _open_pool(yaml.safe_load(self._kubeconfig.read_bytes()) or {})
                    self._loaded_at = written_at
                return self._pool
        except (OSError, yaml.YAMLError, KeyError) as error:  # `kind delete` removes the entries
            raise Unreachable(_NOT_RUNNING) from error


def _open_pool(kubeconfig: Obj) -> ServerAndPool:
    """Not with the Kubernetes client: it takes half a second and 20 MB to load, and a killed
    process leaves the client's copy of the key in the temporary folder."""

    def entry(part: str, name: str) -> Obj:
        entries = kubeconfig[f"{part}s"] or ()  # kubectl writes an empty list as null
        named: dict[str, Obj] = {each["name"]: each[part] for each in entries}
        return named[name]

    context = entry("context", kubeconfig["current-context"])
    cluster, user = (entry(part, context[part]) for part in ("cluster", "user"))
    tls = urllib3.util.create_urllib3_context()
    tls.load_verify_locations(cadata=b64decode(cluster["certificate-authority-data"]).decode())
    with NamedTemporaryFile() as file:  # ssl reads a key only from a file
        file.writelines(b64decode(user[f"client-{part}-data"]) for part in ("certificate", "key"))
        file.flush()
        tls.load_cert_chain(file.name)
    return cluster["server"], urllib3.PoolManager(ssl_context=tls, maxsize=_MOST_CONNECTIONS)
