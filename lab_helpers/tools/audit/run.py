"""`audit`: every question, put to one snapshot."""

from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import namespace_of
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.text.wording import counted, listed
from lab_helpers.tools.audit.balance import balance_findings
from lab_helpers.tools.audit.census import Census
from lab_helpers.tools.audit.daemon_sets import daemon_set_gaps
from lab_helpers.tools.audit.labels import label_findings
from lab_helpers.tools.audit.open_pools import open_pools
from lab_helpers.tools.audit.placement import misplaced_pods
from lab_helpers.tools.audit.pools import Pools
from lab_helpers.tools.audit.strangers import strangers
from lab_helpers.tools.audit.waiting import waiting_findings
from lab_helpers.tools.findings.finding import Finding, silenced_codes
from lab_helpers.tools.findings.findings import Findings


def audit(cluster: Snapshot, *, namespace: str | None = None) -> Findings:
    """Judge a cluster as it stands. With a `namespace`, only its workloads are reported."""
    pods = cluster.of_kind("Pod", namespace)
    is_unknown = namespace and not pods and not cluster.get("Namespace", namespace)
    if is_unknown and not cluster.is_partial:
        known = listed(sorted(set(map(namespace_of, cluster.pods))), 8) or "none"
        raise SchedlabError(f"There is no namespace `{namespace}`. Those with pods are: {known}.")
    census = Census(cluster)
    pools = Pools(census)
    everything = (
        *waiting_findings(cluster, namespace),
        *misplaced_pods(census, pools),
        *pools.mismatches(),
        *open_pools(census, pools),
        *strangers(census, pools),
        *balance_findings(census),
        *daemon_set_gaps(census),
        *label_findings(census),
    )
    wanted = [f for f in dict.fromkeys(everything) if namespace in (None, f.object.namespace)]
    kept = [finding for finding in wanted if not _is_silenced(finding, cluster)]
    notes = list(cluster.notes)
    if "DaemonSet" in cluster.unread:
        notes.append("No DaemonSets were read, so the nodes that they miss are not known.")
    if census.passing:
        notes.append(
            "Labels and taints are not judged on nodes that are starting or about to be removed: "
            f"{listed(sorted(census.passing))}. "
            "If a node stays in that state for long, find out why."
        )
    scope = f"{counted(len(cluster.nodes), 'node')} and {counted(len(pods), 'pod')}"
    kept.sort(key=lambda finding: finding.severity)
    # A pod that was left out of a dump may be the one that waits.
    is_partial = cluster.is_partial or ("Pod" in cluster.unread and not (namespace and pods))
    return Findings(kept, scope, notes, len(wanted) - len(kept), is_partial=is_partial)


def _is_silenced(finding: Finding, cluster: Snapshot) -> bool:
    kind, namespace, name = finding.object
    return finding.code in silenced_codes(cluster.get(kind, name, namespace or "default"))
