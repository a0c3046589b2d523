"""The Kubernetes API, in dicts."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lab_helpers.errors import SchedlabError
from lab_helpers.kube.connection import Connection, Query
from lab_helpers.kube.errors import ApiError, Unreachable
from lab_helpers.kube.lazy_snapshot import LazySnapshot
from lab_helpers.model.authorship import trim_managed_fields
from lab_helpers.model.objects import Obj, namespace_of
from lab_helpers.model.resources import RESOURCES, SCHEDULING_KINDS, Resource, group_path
from lab_helpers.model.snapshot import Snapshot

MERGE_PATCH = "application/merge-patch+json"
STRATEGIC_PATCH = "application/strategic-merge-patch+json"
_PAGE_SIZE = 500


class Reader(ABC):
    """What a cluster of ours and a cluster of the user's have in common: lists."""

    @abstractmethod
    def read(self, path: str, query: Query | None = None) -> Obj:
        """The answer to a GET."""

    def listing(
        self, kind: str, namespace: str | None = None, query: Query | None = None
    ) -> tuple[list[Obj], str]:
        """The objects, read in pages, and the version to watch from."""
        items: list[Obj] = []
        for page in self._pages(kind, RESOURCES[kind], namespace, query):
            for item in page["items"]:
                trim_managed_fields(item)  # page by page, or a large cluster's would fill memory
            items += page["items"]
        return items, page["metadata"]["resourceVersion"]

    def whole_listing(self, kind: str, resource: Resource) -> list[Obj]:
        """The objects of any resource, with the record of who wrote each field."""
        return [item for page in self._pages(kind, resource) for item in page["items"]]

    def _pages(
        self,
        kind: str,
        resource: Resource,
        namespace: str | None = None,
        query: Query | None = None,
    ) -> Iterator[Obj]:
        query = {**(query or {}), "limit": _PAGE_SIZE}
        while True:
            page = self.read(resource.path(namespace), query)
            page["items"] = page.get("items") or []
            for item in page["items"]:
                item.update(kind=kind, apiVersion=resource.api_version)
            yield page
            if not (token := page["metadata"].get("continue")):
                return
            # The token holds the version, and the server refuses to be told twice.
            query = {key: query[key] for key in query if not key.startswith("resourceVersion")}
            query["continue"] = token

    # Last, because from here on `list` names this method.
    def list(self, kind: str, namespace: str | None = None, **query: str) -> list[Obj]:
        return self.listing(kind, namespace, dict(query))[0]


class Kube(Reader):
    """A cluster that schedlab made."""

    def __init__(self, kubeconfig: Path) -> None:
        self.kubeconfig = kubeconfig
        self.send = Connection(kubeconfig).send
        self.unserved: tuple[str, ...] = ()  # kinds that an older release lacks; they look empty

    def listing(
        self, kind: str, namespace: str | None = None, query: Query | None = None
    ) -> tuple[list[Obj], str]:
        if kind in self.unserved:
            return [], self.version_of("Namespace")
        return super().listing(kind, namespace, query)

    def read(self, path: str, query: Query | None = None) -> Obj:
        return self.request("GET", path, query=query)

    def request(self, method: str, path: str, **options: Any) -> Obj:
        answer: Obj = json.loads(self.send(method, path, **options).data)
        return answer

    def answers(self) -> bool:
        try:
            self.send("GET", "/readyz", timeout=10)
        except ApiError as error:
            return error.status == 403  # it is there, though a learner has taken our rights away
        except Unreachable:
            return False
        return True

    def resource_of(self, obj: Obj) -> Resource:
        kind, api_version = obj["kind"], obj["apiVersion"]
        known = RESOURCES.get(kind)
        if known and known.api_version == api_version and kind not in self.unserved:
            return known
        served = self.find(group_path(api_version)) or {}
        for entry in served.get("resources", []):
            if entry["kind"] == kind and "/" not in entry["name"]:
                return Resource(api_version, entry["name"], entry["namespaced"])
        raise SchedlabError(f"The cluster has no kind {kind} in {api_version}.")

    def get(self, kind: str, name: str, namespace: str = "default") -> Obj | None:
        return self.find(RESOURCES[kind].path(namespace, name))

    def stored(self, obj: Obj) -> Obj | None:
        """What the cluster holds under this object's name."""
        name = obj["metadata"].get("name")
        return self.find(self.resource_of(obj).path(namespace_of(obj), name)) if name else None

    def create(self, obj: Obj) -> Obj:
        return self.request("POST", self.resource_of(obj).path(namespace_of(obj)), body=obj)

    def ensure(self, obj: Obj) -> None:
        """Creates the object unless one has its name."""
        try:
            self.create(obj)
        except ApiError as error:
            if error.status != 409:
                raise

    def patch(
        self,
        kind: str,
        name: str,
        patch: Obj,
        namespace: str = "default",
        *,
        subresource: str = "",
        content_type: str = MERGE_PATCH,
    ) -> Obj:
        path = RESOURCES[kind].path(namespace, name) + (f"/{subresource}" if subresource else "")
        return self.request("PATCH", path, body=patch, content_type=content_type)

    def delete(
        self, kind: str, name: str, namespace: str = "default", *, grace: int | None = None
    ) -> None:
        """An object that is already gone is no error."""
        options = {"gracePeriodSeconds": grace, "propagationPolicy": "Background"}
        try:
            self.send("DELETE", RESOURCES[kind].path(namespace, name), body=options)
        except ApiError as error:
            if error.status != 404:
                raise

    def snapshot(self, kinds: Iterable[str] = SCHEDULING_KINDS) -> Snapshot:
        """All the kinds as they were at one moment, in a cluster of our own."""
        return Snapshot(LazySnapshot(self.listing, kinds).objects())

    def version_of(self, kind: str) -> str:
        """The version to watch from, for whoever doesn't need the objects."""
        page = self.request("GET", RESOURCES[kind].path(), query={"limit": 1})
        return str(page["metadata"]["resourceVersion"])

    def find(self, path: str) -> Obj | None:
        try:
            return self.request("GET", path)
        except ApiError as error:
            if error.status == 404:
                return None
            raise
