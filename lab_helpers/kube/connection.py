"""HTTP to the API server of a cluster that schedlab made."""

import json
import threading
from base64 import b64decode
from collections.abc import Callable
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
OpenPool = Callable[[Obj], ServerAndPool]  # from a kubeconfig
_MOST_CONNECTIONS = 40  # a watch holds one for each kind
_NOT_RUNNING = "The lab's cluster is not running. Run the `open_lab` cell again, or `schedlab up`."
_SLOW = (
    "The lab's cluster is running, but its API server is slow to answer. Nothing is lost.\n"
    "Close programs that keep the machine busy, and try again."
)


class Connection:
    def __init__(self, kubeconfig: Path, open_pool: OpenPool) -> None:
        self._kubeconfig = kubeconfig
        self._open_pool = open_pool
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
                    self._pool = self._open_pool(yaml.safe_load(self._kubeconfig.read_bytes()))
                    self._loaded_at = written_at
                return self._pool
        except (OSError, yaml.YAMLError) as error:
            raise Unreachable(_NOT_RUNNING) from error


def client_pool(kubeconfig: Obj) -> ServerAndPool:
    """The Kubernetes client's pool, but not its models: plain JSON is several times as fast."""
    from kubernetes import client, config  # half a second, so only when it is needed

    settings = client.Configuration()
    settings.proxy = None  # or 127.0.0.1 would go through HTTPS_PROXY
    try:
        # By content: the client would split a path at each colon.
        config.load_kube_config_from_dict(kubeconfig, None, settings, persist_config=False)
    except config.ConfigException as error:
        raise Unreachable(_NOT_RUNNING) from error
    settings.connection_pool_maxsize = _MOST_CONNECTIONS
    return settings.host, client.ApiClient(settings).rest_client.pool_manager


def plain_pool(kubeconfig: Obj) -> ServerAndPool:
    """For the node agent, which lives as long as its cluster and is then killed.

    The client would hold 20 MB all that time, and leave a copy of the key in the temporary folder.
    """

    def entry(part: str, name: str) -> Obj:
        found: Obj = next(each[part] for each in kubeconfig[f"{part}s"] if each["name"] == name)
        return found

    context = entry("context", kubeconfig["current-context"])
    cluster, user = (entry(part, context[part]) for part in ("cluster", "user"))
    tls = urllib3.util.create_urllib3_context()
    tls.load_verify_locations(cadata=b64decode(cluster["certificate-authority-data"]).decode())
    with NamedTemporaryFile() as file:  # ssl reads a key only from a file
        file.writelines(b64decode(user[f"client-{part}-data"]) for part in ("certificate", "key"))
        file.flush()
        tls.load_cert_chain(file.name)
    return cluster["server"], urllib3.PoolManager(ssl_context=tls, maxsize=_MOST_CONNECTIONS)
