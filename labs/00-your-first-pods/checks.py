from lab_helpers.course.authoring import Review, requests_of, require

MEMORY = 64 * 2**20


def busy_shop(review: Review) -> str:
    review.allow(resize="Deployment/shop")
    shop = review.workload("shop")
    review.require_replicas(shop, 3)
    cpu = requests_of(shop.template).get("cpu", 0)
    require(
        cpu < 10_000,
        f"each `shop` pod requests {cpu // 1000} whole CPUs. A number without `m` means CPUs.",
    )
    require(
        cpu == 250,
        f"each `shop` pod requests {cpu}m of CPU, and it needs a quarter of a CPU. "
        "One CPU is 1000m.",
    )
    require(
        requests_of(shop.template).get("memory") == MEMORY,
        "the memory request of `shop` has changed. It should stay at `64Mi`.",
    )
    review.require_requests(shop, {"cpu": 250, "memory": MEMORY})
    review.require_running(shop)
    return "`shop` has 3 running pods, and each one requests 250m of CPU."
