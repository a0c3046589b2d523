"""One function for each exercise. It judges the outcome and the rule, and never the YAML."""

from lab_helpers.course.authoring import Review


def reporting(review: Review) -> str:
    review.require_nodes_unchanged()
    reports = review.workload("reports")
    review.require_no_shortcuts(reports)
    review.require_running(reports)
    review.require_confined(reports, review.nodes("pool", "analytics"), "the analytics pool")
    return "`reports` runs in the analytics pool, and can run nowhere else."
