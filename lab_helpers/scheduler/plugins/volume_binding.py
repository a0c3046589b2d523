"""A bound volume must be within the node's reach, and an unbound claim must find one that is."""

from collections.abc import Iterator, Sequence

from lab_helpers.model.claims import CLAIM, CLASS, VOLUME, Claim, claims_of, class_name_of
from lab_helpers.model.objects import (
    Obj,
    controller_of,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)
from lab_helpers.model.quantities import format_quantity, parse_quantity
from lab_helpers.model.selectors import NodeTerm, Requirement, matches_labels
from lab_helpers.scheduler.framework import Cycle, Failure, Rule
from lab_helpers.scheduler.phrases import labels_against

OUT_OF_REACH = "node(s) didn't match PersistentVolume's node affinity"
NO_VOLUME = "node(s) didn't find available persistent volumes to bind"
UNBOUND = "pod has unbound immediate PersistentVolumeClaims"


class VolumeBinding(Rule):
    """A failure is about a Claim."""

    reports_every_reason = True

    def __init__(self, cycle: Cycle) -> None:
        super().__init__(cycle)
        self._claims = claims_of(cycle.snapshot, cycle.pod)
        self._waiting = sorted((c for c in self._claims if c.waits_for_pod), key=_wanted_size)
        self._candidates = {
            claim.name: sorted(
                (v for v in cycle.snapshot.of_kind(VOLUME) if not mismatches(v, claim)), key=_size
            )
            for claim in self._waiting
        }

    def blockers(self) -> Iterator[Failure]:
        for claim in sorted(self._claims, key=_order_of_complaint):
            if problem := self._problem(claim):
                yield problem

    def _problem(self, claim: Claim) -> Failure | None:
        the_claim = f"the claim `{claim.name}`"
        quoted = f'persistentvolumeclaim "{claim.name}"'
        if claim.stored is None:
            reason = f"{quoted} not found"
            if claim.is_ephemeral:
                reason = f"waiting for ephemeral volume controller to create the {quoted}"
            return self.missing(CLAIM, claim.name, the_claim, claim, reason)
        if claim.phase == "Lost":
            reason = f'{quoted} bound to non-existent persistentvolume "{claim.volume_name}"'
            return self.fail(reason, f"{the_claim} has lost its volume", claim)
        if is_terminating(claim.stored):
            return self.fail(f"{quoted} is being deleted", f"{the_claim} is being deleted", claim)
        uid = self.cycle.pod["metadata"].get("uid")
        if claim.is_ephemeral and uid and (controller_of(claim.stored) or {}).get("uid") != uid:
            detail = f"{the_claim} has the name of the pod's ephemeral volume, but another owner"
            return self.fail("was not created for pod", detail, claim)
        if claim.is_bound and claim.volume is None:
            what = f"the volume `{claim.volume_name}` of {the_claim}"
            reason = f'persistentvolume "{claim.volume_name}" not found'
            return self.missing(VOLUME, claim.volume_name, what, claim, reason)
        if claim.is_bound or claim.waits_for_pod:
            return None
        if claim.class_name and claim.storage_class is None and not claim.volume_name:
            what = f"{the_claim} is unbound, and its StorageClass `{claim.class_name}`"
            return self.missing(CLASS, claim.class_name, what, claim, UNBOUND)
        if claim.stored.get("planned"):
            return self.doubt(f"{the_claim} is yet to be made, and its volume could be anywhere")
        detail = f"{the_claim} is not bound to a volume, and must be before the pod is placed"
        return self.fail(UNBOUND, detail, claim)

    def failures(self, node: Obj, nominees: Sequence[Obj]) -> Iterator[Failure]:
        for claim in self._claims:
            if claim.is_bound and claim.volume and (why := out_of_reach(claim.volume, node)):
                what = f"the volume `{claim.volume_name}` of the claim `{claim.name}`"
                yield self.fail(OUT_OF_REACH, f"{what} {why}", claim)
        taken: set[str] = set()
        for claim in self._waiting:
            if failure := self._bind(claim, node, taken):
                yield failure

    def _bind(self, claim: Claim, node: Obj, taken: set[str]) -> Failure | None:
        """Take the smallest volume that would do, or else see whether one can be made here."""
        assert claim.stored and claim.storage_class
        the_claim = f"the claim `{claim.name}`"
        chosen_node = claim.selected_node
        if chosen_node and chosen_node != name_of(node):
            detail = f"a volume for {the_claim} is already being made for `{chosen_node}`"
            return self.fail(NO_VOLUME, detail, claim)
        free = [v for v in self._candidates[claim.name] if name_of(v) not in taken]
        reserved = [volume for volume in free if volume["spec"].get("claimRef")]
        for volume in [] if chosen_node else reserved[:1] or free:
            if not out_of_reach(volume, node):
                taken.add(name_of(volume))
                return None

        size = format_quantity("storage", _wanted_size(claim))
        lacks = f"{the_claim} finds no free `{claim.class_name}` volume of {size} for this node"
        allowed = _allowed_topologies(claim.storage_class)
        if not (provisioner := claim.provisioner):
            if VOLUME in self.cycle.snapshot.unread:
                return self.doubt(f"{lacks}: there is none, or no {VOLUME} was read")
            return self.fail(NO_VOLUME, f"{lacks}, and that class cannot make one", claim)
        if allowed and not any(term.matches(node) for term in allowed):
            where = _wants(allowed, node)
            return self.fail(NO_VOLUME, f"{lacks}, and to make one the class {where}", claim)
        driver = self.cycle.snapshot.get("CSIDriver", provisioner) or {}
        if (driver.get("spec") or {}).get("storageCapacity"):
            return self.doubt(f"`{provisioner}` tracks storage capacity, which is not modelled")
        return None


def _order_of_complaint(claim: Claim) -> int:
    """The scheduler finds missing claims, then broken ones, unbound ones, and missing volumes."""
    if claim.stored is None:
        return int(claim.is_ephemeral)
    if claim.phase == "Lost" or is_terminating(claim.stored):
        return 1
    return 3 if claim.is_bound else 2


def out_of_reach(volume: Obj, node: Obj) -> str | None:
    required = ((volume.get("spec") or {}).get("nodeAffinity") or {}).get("required")
    if required is None:
        return None
    terms = [NodeTerm.parse(term) for term in required.get("nodeSelectorTerms") or ()]
    # The scheduler shows these terms only the node's labels, so matchFields always holds.
    terms = [NodeTerm(term.expressions, ()) for term in terms if not term.is_empty]
    return None if any(not term.unmet(node) for term in terms) else _wants(terms, node)


def _wants(terms: list[NodeTerm], node: Obj) -> str:
    unmet = [missing[0] for term in terms if (missing := term.unmet(node))]
    if not unmet:
        return "has only empty terms, which match no node"
    has = dict.fromkeys(labels_against(requirement, labels_of(node)) for requirement in unmet)
    return f"wants {' or '.join(f'`{r}`' for r in unmet)}; {', and '.join(has)}"


def _allowed_topologies(storage_class: Obj) -> list[NodeTerm]:
    return [
        NodeTerm(
            tuple(
                Requirement(expression["key"], "In", tuple(expression.get("values") or ()))
                for expression in term.get("matchLabelExpressions") or ()
            ),
            (),
        )
        for term in storage_class.get("allowedTopologies") or ()
    ]


def mismatches(volume: Obj, claim: Claim) -> dict[str, str]:
    """Why a volume can't serve a claim on any node. Each ends a sentence about the volume."""
    assert claim.stored
    spec, wanted, faults = volume.get("spec") or {}, claim.spec, {}
    if (own := class_name_of(volume)) != claim.class_name:
        faults["class"] = f"has the class `{own}`" if own else "has no class"
    if is_terminating(volume):
        faults["deleted"] = "is being deleted"
    if _size(volume) < _wanted_size(claim):
        has, asked = (format_quantity("storage", n) for n in (_size(volume), _wanted_size(claim)))
        faults["size"] = f"is too small ({has}, and the claim asks for {asked})"
    if (mode := spec.get("volumeMode", "Filesystem")) != wanted.get("volumeMode", "Filesystem"):
        faults["mode"] = f"has the `volumeMode` {mode}"
    if spec.get("volumeAttributesClassName") != wanted.get("volumeAttributesClassName"):
        faults["attributes"] = "has another `volumeAttributesClassName`"
    phase = (volume.get("status") or {}).get("phase", "Available")
    if owner := spec.get("claimRef"):
        uid = claim.stored["metadata"].get("uid")
        named = (owner.get("namespace"), owner.get("name"))
        same_claim = not uid or owner.get("uid") in (None, "", uid)
        if same_claim and named == (namespace_of(claim.stored), claim.name):
            return faults
        if phase == "Released":
            return faults | {"released": "is Released"}
        return faults | {"bound": f"belongs to the claim `{named[0]}/{named[1]}`"}
    if phase != "Available":
        faults["phase"] = f"is {phase}"
    if not matches_labels(wanted.get("selector") or {}, labels_of(volume)):
        faults["selector"] = "lacks the labels that the claim selects"
    if lacking := set(wanted.get("accessModes") or ()) - set(spec.get("accessModes") or ()):
        faults["access"] = f"does not offer {', '.join(sorted(lacking))}"
    return faults


def _size(volume: Obj) -> int:
    return parse_quantity("storage", (volume["spec"].get("capacity") or {}).get("storage", 0))


def _wanted_size(claim: Claim) -> int:
    requests = (claim.spec.get("resources") or {}).get("requests") or {}
    return parse_quantity("storage", requests.get("storage", 0))
