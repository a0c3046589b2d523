"""What a workload's disruption budget promises."""

from lab_helpers.course.checks.not_yet import require
from lab_helpers.course.checks.pod_rules import covers
from lab_helpers.course.workload import Workload
from lab_helpers.model.objects import name_of
from lab_helpers.model.owners import workload_of
from lab_helpers.model.pod_state import is_active
from lab_helpers.model.templates import pod_of_next_revision


def require_budget(work: Workload, keeps: int) -> None:
    name, snapshot = f"`{work.name}`", work.snapshot
    all_budgets = snapshot.of_kind("PodDisruptionBudget")
    budgets = [b for b in all_budgets if any(covers(b, pod) for pod in work.pods)]
    require(budgets, f"no budget covers the pods of {name}, so a drain may take them all at once.")
    first, last = min(budgets, key=name_of), max(budgets, key=name_of)
    require(
        first is last,
        f"{len(budgets)} budgets cover a pod of {name}, and the API server never evicts such a "
        f"pod. To remove one: `kubectl delete pdb {name_of(last)}`",
    )
    covered = [pod for pod in snapshot.pods if is_active(pod) and covers(first, pod)]
    strangers = {workload_of(snapshot, pod).name for pod in covered if pod not in work.pods}
    require(
        not strangers,
        f"the budget of {name} also counts `{min(strangers, default='')}`, so the budget may "
        f"protect those pods instead of {name}.",
    )
    require(
        covers(first, pod_of_next_revision(snapshot, work.obj)) and len(covered) == len(work.pods),
        f"the budget of {name} covers only some of its pods, or only today's. Select a label "
        "that all of them will have.",
    )
    kept = first["status"]["desiredHealthy"]
    require(kept >= keeps, f"the budget lets {name} fall to {kept} running. It needs {keeps}.")
    require(
        kept < work.replicas,
        f"the budget of {name} wants {kept} pods running, of {work.replicas}, so it allows no "
        "eviction. A budget allows one eviction for each ready pod above its minimum.",
    )
