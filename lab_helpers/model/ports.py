"""The ports that a pod opens on its node."""

from typing import NamedTuple

from lab_helpers.model.objects import Obj
from lab_helpers.model.requests import is_sidecar

_EVERY_ADDRESS = "0.0.0.0"


class HostPort(NamedTuple):
    port: int
    protocol: str
    address: str

    def clashes_with(self, other: "HostPort") -> bool:
        return (self.port, self.protocol) == (other.port, other.protocol) and (
            self.address == other.address or _EVERY_ADDRESS in (self.address, other.address)
        )

    def __str__(self) -> str:
        address = "" if self.address == _EVERY_ADDRESS else f"{self.address}:"
        return f"{address}{self.port}/{self.protocol}"


def host_ports_of(pod: Obj) -> list[HostPort]:
    spec = pod["spec"]
    sidecars = filter(is_sidecar, spec.get("initContainers") or ())
    found = []
    for container in (*sidecars, *(spec.get("containers") or ())):
        for port in container.get("ports") or ():
            number = port.get("hostPort") or (spec.get("hostNetwork") and port.get("containerPort"))
            if number:
                protocol, address = port.get("protocol"), port.get("hostIP")
                found.append(HostPort(number, protocol or "TCP", address or _EVERY_ADDRESS))
    return found
