"""The command lines of the embedded control plane. Paths are relative to the cluster's folder."""

from pathlib import Path

from lab_helpers.cluster.config import ClusterConfig
from lab_helpers.cluster.flags import (
    API_SERVER_FLAGS,
    CONTROL_PLANE_PROGRAMS,
    SCHEDULER_FLAGS,
    controller_flags,
)
from lab_helpers.cluster.home import OWN_KUBECONFIG
from lab_helpers.cluster.older_api import admission_api
from lab_helpers.cluster.supervisor.main import Program


def control_plane(paths: dict[str, Path], port: int, config: ClusterConfig) -> list[Program]:
    # Unix sockets, so that other users of this machine can't reach the store.
    store, peers = "unix://etcd.sock:0", "unix://etcd-peers.sock:0"
    client = {"kubeconfig": OWN_KUBECONFIG, "leader-elect": "false", "secure-port": "0"}
    flags = {
        "etcd": {
            "data-dir": "etcd",
            "listen-client-urls": store,
            "advertise-client-urls": store,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
            "unsafe-no-fsync": "true",
            "heartbeat-interval": "20",
            "election-timeout": "100",
            "snapshot-count": "5000",
        },
        "kube-apiserver": API_SERVER_FLAGS
        | {
            "runtime-config": f"{admission_api()}=true",
            "etcd-servers": store,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",  # the others refuse to advertise loopback
            "secure-port": str(port),
            "tls-cert-file": "pki/server.crt",
            "tls-private-key-file": "pki/server.key",
            "client-ca-file": "pki/ca.crt",
            "anonymous-auth": "false",
            "authorization-mode": "RBAC",
            "service-account-issuer": "https://kubernetes.default.svc",
            "service-account-key-file": "pki/tokens.key",
            "service-account-signing-key-file": "pki/tokens.key",
            "service-cluster-ip-range": "10.96.0.0/16",
            "allow-privileged": "true",
            "watch-cache": "false",  # with etcd 3.4, the cache ends some watches in a 504
            "profiling": "false",
            "enable-priority-and-fairness": "false",  # it has one user, who is exempt
        },
        "kube-scheduler": client
        | SCHEDULER_FLAGS
        | {"kube-api-qps": "500", "kube-api-burst": "1000"},
        "kube-controller-manager": client
        | controller_flags(config)
        | {
            "service-account-private-key-file": "pki/tokens.key",
            "root-ca-file": "pki/ca.crt",
            "flex-volume-plugin-dir": "flex",  # the default is under /usr, and it would make it
        },
    }
    return [
        Program(
            name,
            [str(paths[name]), *(f"--{flag}={value}" for flag, value in flags[name].items())],
            # Started too early, these back off for a second or more.
            after_port=port if "kubeconfig" in flags[name] else None,
            defaults={"GOGC": "70"} if name == "kube-apiserver" else {},
        )
        for name in CONTROL_PLANE_PROGRAMS
    ]
