from lab_helpers.course.authoring import Stage

GPU = "nvidia.com/gpu"
GPU_NODES = ("worker-c1", "worker-c2")
POOL_TAINT = "dedicated=gpu:NoSchedule"
SPOT_TAINT = "example.com/spot=yes:NoSchedule"


def _build_pool(stage: Stage) -> None:
    stage.offer(GPU_NODES, GPU, 2)
    stage.label(GPU_NODES, "pool", "gpu")
    stage.taint(GPU_NODES, POOL_TAINT)


def running_web(stage: Stage) -> None:
    stage.apply("web.yaml")


def gpu_pool(stage: Stage) -> None:
    _build_pool(stage)


def trainer_and_web(stage: Stage) -> None:
    # Half of the GPUs stay free, so that a rollout of `trainer` has room.
    _build_pool(stage)
    web = stage.manifest("web.yaml")
    web["spec"]["replicas"] = 4
    stage.apply("small-trainer.yaml", web)


def retiring_node(stage: Stage) -> None:
    stage.taint("worker-a1", "example.com/retiring:PreferNoSchedule")
    stage.apply("reports.yaml")


def wrong_effect(stage: Stage) -> None:
    _build_pool(stage)
    stage.apply("renderer.yaml")


def inference(stage: Stage) -> None:
    _build_pool(stage)
    stage.taint("worker-c2", SPOT_TAINT)
    stage.offer("worker-a1", GPU, 2)


def idle_gpus(stage: Stage) -> None:
    # One new node joined with no label and no taint, and the other with a slip in its taint.
    stage.place("web.yaml", ("worker-b2", "worker-a1"))
    _build_pool(stage)
    stage.offer("worker-b2", GPU, 2)
    stage.taint("worker-c2", "dedicated=gpus:NoSchedule")
    trainer = stage.manifest("trainer.yaml")
    trainer["spec"]["replicas"] = 3
    stage.apply(trainer)


def side_door(stage: Stage) -> None:
    _build_pool(stage)
    web = stage.manifest("web.yaml")  # the check tries to add a toleration to its pod
    web["spec"]["replicas"] = 1
    stage.apply("ml.yaml", "policy.yaml", web)


def free_gpus(stage: Stage) -> None:
    _build_pool(stage)
    # A cordon can't steer pods that tolerate everything, so the other SSDs are labelled later.
    stage.label(GPU_NODES, "disk", "ssd")
    stage.apply("thumbnails.yaml")
    spot_nodes = ("worker-b1", "worker-b2")
    stage.label(spot_nodes, "disk", "ssd")
    stage.taint(spot_nodes, SPOT_TAINT)
    stage.apply("trainer.yaml")
