"""Reading a user's cluster through `kubectl proxy`, and saying why that failed."""

import json
import re
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.client import Reader
from lab_helpers.kube.connection import Query
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.kubectl_proxy import kubectl_proxy
from lab_helpers.kube.user_context import UserContext
from lab_helpers.model.objects import Obj
from lab_helpers.reporting import tell
from lab_helpers.text.wording import printable

_RETRIES = 10  # as kubectl's other commands; its proxy leaves them to us
_ANSWER_SECONDS, _LOGIN_SECONDS = 70, 600  # an API server gives up on a list after 60
_FROM_PLUGIN = "getting credentials: "
_DROPPED = ("EOF", "connection reset by peer", "http2: client connection lost")


class _Answer(NamedTuple):
    status: int
    body: bytes
    location: str = ""
    retry_after: str = ""

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace").strip()

    @property
    def pause(self) -> int | None:
        """Seconds to wait before asking again, if kubectl would ask again."""
        is_busy = self.status == HTTPStatus.TOO_MANY_REQUESTS or self.status >= 500
        if is_busy and self.retry_after.isdecimal():
            return int(self.retry_after)
        is_dropped = is_busy and self.text.endswith(_DROPPED)
        return 1 if is_dropped and not self.text.startswith(_FROM_PLUGIN) else None


class _UnixConnection(HTTPConnection):
    def __init__(self, path: Path, timeout: float) -> None:
        super().__init__("localhost", timeout=timeout)
        self._path = path

    def connect(self) -> None:
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(self.timeout)
        self.sock.connect(str(self._path))


class ContextReader(Reader):
    """It has no way to send anything but GET."""

    def __init__(self, context: UserContext, connection: HTTPConnection) -> None:
        self._context, self._connection = context, connection
        self._cluster = f"The cluster of the context {context.name} ({_public(context.server)})"

    def read(self, path: str, query: Query | None = None) -> Obj:
        target = f"{path}?{urlencode(query)}" if query else path
        answer = self._ask(target)
        for _ in range(_RETRIES):
            if (pause := answer.pause) is None:
                break
            tell(f"The cluster is busy. Trying again in {pause} s.")
            time.sleep(pause)
            answer = self._ask(target)
        document = _as_object(answer.body)
        is_list = "items" in document and "metadata" in document
        if answer.status == HTTPStatus.OK and (is_list if query else document):
            return document
        raise self._failure(answer, document)

    def _ask(self, target: str) -> _Answer:
        try:
            # With no Accept-Encoding of ours, kubectl has long lists compressed.
            self._connection.putrequest("GET", target, skip_accept_encoding=True)
            self._connection.putheader("Accept", "application/json")
            self._connection.putheader("User-Agent", "schedlab")
            self._connection.endheaders()
            response = self._connection.getresponse()
            headers = (response.getheader(name, "") for name in ("Location", "Retry-After"))
            return _Answer(response.status, response.read(), *headers)
        except TimeoutError as error:
            raise self._unreachable(f"gave no answer in {self._connection.timeout} s.") from error
        except (HTTPException, OSError) as error:
            raise self._unreachable("stopped in the middle of an answer.") from error

    def _failure(self, answer: _Answer, document: Obj) -> SchedlabError:
        status, is_from_api = answer.status, document.get("kind") == "Status"
        refusal = ApiError(status, answer.body)
        said = "a web page" if answer.text.startswith("<") else str(refusal)[:1000]
        if answer.text.startswith(_FROM_PLUGIN):
            return self._not_logged_in(
                f"Its credential plugin failed: {answer.text.removeprefix(_FROM_PLUGIN)}"
            )
        if status == HTTPStatus.UNAUTHORIZED:
            return self._not_logged_in("The cluster did not accept the credentials.")
        if status == HTTPStatus.FORBIDDEN:
            # A lost login is refused everything. Whoever may still list nodes only lacks a right.
            if self._ask("/api/v1/nodes?limit=1").status == HTTPStatus.OK:
                return refusal
            if '"system:anonymous"' in said:
                return self._not_logged_in("The cluster got no credentials that it knows.")
            if "cannot impersonate" in said:
                return SchedlabError(
                    printable(
                        f"The `as` of the context {self._context.name} was refused: {said}\n"
                        "Remove it from the kubeconfig, or ask for the right to `impersonate`."
                    )
                )
            if is_from_api:
                return refusal
        if status == HTTPStatus.NOT_FOUND:
            return refusal
        if status < 400:
            page = f"a redirect to {_public(answer.location)}" if answer.location else "a page"
            return self._unreachable(
                f"answered with {page}, which is not an answer from Kubernetes.\n"
                "If that is a login page, log in there. If not, correct the context's `server`."
            )
        if status == HTTPStatus.INTERNAL_SERVER_ERROR and not is_from_api:  # kubectl's own
            return self._unreachable(f"could not be reached: {said}")
        who = (
            "" if is_from_api else " That came from a proxy or a gateway, and not from Kubernetes."
        )
        return self._unreachable(f"answered with HTTP {status}: {said.rstrip('.')}.{who}")

    def _not_logged_in(self, reason: str) -> SchedlabError:
        return SchedlabError(
            printable(
                f"Could not log in to the context {self._context.name}. {reason}\n"
                f"Log in, in a terminal, and check that `{self._context.check}` works."
            )
        )

    def _unreachable(self, what: str) -> Unreachable:
        return Unreachable(
            printable(f"{self._cluster} {what}\nCheck that `{self._context.check}` works.")
        )


@contextmanager
def reading(context: UserContext) -> Iterator[ContextReader]:
    timeout = _LOGIN_SECONDS if context.may_prompt else _ANSWER_SECONDS
    with kubectl_proxy(context) as path, closing(_UnixConnection(path, timeout)) as connection:
        yield ContextReader(context, connection)


def _as_object(body: bytes) -> Obj:
    try:
        document = json.loads(body)
    except ValueError:
        return {}
    return document if isinstance(document, dict) else {}


def _public(url: str) -> str:
    """Without a password or a query, which may hold a secret."""
    return re.sub(r"(?<=//)[^/]*@|[?#].*", "", url)
