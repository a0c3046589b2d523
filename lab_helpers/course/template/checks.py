"""One function for each exercise. It judges the outcome and the rule, and never the YAML."""

from lab_helpers.course.authoring import Nodes, Review

POOL = Nodes("the analytics pool", "pool=analytics", taints=["dedicated=analytics:NoSchedule"])


def reporting(review: Review) -> str:
    review.allow("reports")  # any other change to the cluster is refused
    reports = review.workload("reports")
    review.require_running(reports)
    review.require_exactly(reports, POOL)
    return "`reports` runs in the analytics pool, and can run nowhere else."
