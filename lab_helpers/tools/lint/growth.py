"""An error promises a stuck pod. Where nodes may yet come, it becomes a warning."""

from lab_helpers.model.objects import Obj
from lab_helpers.model.snapshot import Snapshot
from lab_helpers.tools.lint.flaw import Flaw
from lab_helpers.tools.new_nodes import NewNodes, pool_provider

_CHECK_THE_POOL = (
    "A pool may be at zero nodes. Check that some pool makes such nodes, or correct the rule."
)


def softened(flaw: Flaw, cluster: Snapshot, pod: Obj) -> Flaw:
    is_unmatched = flaw.code == "no-matching-node"
    new_nodes = NewNodes(cluster, pod, is_unmatched, flaw.code == "pool-not-tolerated")
    if who := new_nodes.adder:
        fix = _CHECK_THE_POOL if is_unmatched else flaw.fix
        return flaw.doubted(f"{who} adds nodes that suit it")._replace(fix=fix)
    if new_nodes.could_help and flaw.severity == "error" and (who := pool_provider(cluster)):
        unseen = (
            f"No autoscaler was found. If {who} does add nodes on demand, silence this finding."
        )
        return flaw._replace(fix=f"{flaw.fix} {unseen}")
    return flaw
