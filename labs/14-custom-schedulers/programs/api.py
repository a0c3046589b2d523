"""The Kubernetes API in plain JSON. The client's typed classes take most of a second to import."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import yaml
from kubernetes import config

Obj = dict[str, Any]

# By content, since the client would split a path at each colon. It copies its key to a file,
# which a killed program leaves behind: "." is the cluster's folder.
_client = config.new_client_from_config_dict(
    yaml.safe_load(Path(os.environ["KUBECONFIG"]).read_bytes()), temp_file_path="."
)
_http, _root = _client.rest_client.pool_manager, f"{_client.configuration.host}/api/v1"


def items(path: str, **query: str) -> list[Obj]:
    """Such as `items("nodes", labelSelector="pool=shop")`. A refusal gives none."""
    listing = json.loads(_http.request("GET", f"{_root}/{path}?{urlencode(query)}").data)
    kind = listing["kind"].removesuffix("List")
    return [item | {"kind": kind} for item in listing.get("items", [])]


def ask(pod: Obj, subresource: str, **fields: Obj) -> None:
    """Posts a binding or an eviction. After a refusal, the caller's next round asks again."""
    name, namespace = pod["metadata"]["name"], pod["metadata"]["namespace"]
    url = f"{_root}/namespaces/{namespace}/pods/{name}/{subresource}"
    _http.request("POST", url, json={"metadata": {"name": name}, **fields})
