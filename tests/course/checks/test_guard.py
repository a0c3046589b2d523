"""A check refuses what its task did not allow, and its remedies work. On the embedded backend."""

import json
import subprocess

import pytest

from lab_helpers.course.catalog import find_lab
from lab_helpers.course.checks.allowance import remedies_in
from lab_helpers.course.progress import Progress
from lab_helpers.course.session import Session
from lab_helpers.model.objects import PAUSE_IMAGE, ZONE
from tests.builders import container, pod, pod_affinity, spread, workload

RUN = f"kubectl run stray --image={PAUSE_IMAGE}"


class Exercise:
    """`web` is the learner's to edit, and `db` is not."""

    def __init__(self, cluster, lab):
        self.session = Session(cluster, lab)
        self.session.open()
        self.session.start_empty("task", self.build)

    @staticmethod
    def build(stage):
        stage.label(("worker-a1", "worker-b1"), "disk", "ssd")
        stage.taint("worker-c2", "spare=yes:NoSchedule")
        main = container(cpu="100m") | {"env": [{"name": "RELEASE", "value": "2"}]}
        web = workload(
            "web", replicas=2, containers=[main], topologySpreadConstraints=spread("web", ZONE)
        )
        db = workload(
            "db", containers=[container(port=5432, cpu="500m")], nodeSelector={"disk": "ssd"}
        )
        db["spec"]["template"]["metadata"]["labels"]["tier"] = "data"
        settings = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}
        stage.apply(web, db, settings | {"data": {"a": "1"}})

    def run(self, *commands):
        environment = self.session.cluster.environment()
        for command in commands:
            subprocess.run(command, shell=True, check=True, env=environment, capture_output=True)
            self.session.stage().settle()

    def check(self, more=lambda review: None):
        def check(review):
            review.allow("web")
            more(review)
            return "Done."

        return self.session.judge("task", check, even_untouched=True)


@pytest.fixture
def strict(tiny):
    file = tiny.folder / "lab.yaml"
    file.write_text(file.read_text().replace("version: 1", "version: 2"))
    return find_lab(tiny.id)


@pytest.fixture
def exercise(cluster, strict):
    return Exercise(cluster, strict)


def patch(name, **spec):
    return (
        f"kubectl patch deployment {name} -p '{json.dumps({'spec': {'template': {'spec': spec}}})}'"
    )


POD_OF_DB = "$(kubectl get pods -l app=db -o name)"
TOLERATE = """'[{"op":"add","path":"/spec/tolerations/-","value":{"key":"x"}}]'"""
SHRINK = """'{"spec":{"containers":[{"name":"main","resources":{"requests":{"cpu":"1m"}}}]}}'"""
# The API server resizes a pod only if its status has resources, which a real kubelet writes.
RESIZABLE = """'[{"op":"add","path":"/status/containerStatuses/0/resources","value":{}}]'"""
UNDOABLE = {
    "kubectl cordon worker-a2 worker-b2": "worker-a2, worker-b2 have been cordoned",
    "kubectl label node worker-a2 disk=ssd": "gained the label `disk=ssd`",
    "kubectl label node worker-c1 kubernetes.io/hostname-": "lost the label `kubernetes.io/host",
    f"kubectl label node worker-c1 {ZONE}=x --overwrite": "zone=x` in place of",
    "kubectl taint node worker-c1 mine:PreferNoSchedule": "gained the taint",
    "kubectl taint node worker-c2 spare-": "lost the taint `spare=yes:NoSchedule`",
    "kubectl taint node worker-c2 spare=no:NoSchedule --overwrite": "no:NoSchedule` in place",
    "kubectl scale deployment db --replicas=2": "`db` has changed, in `replicas`",
    patch("db", priorityClassName="system-node-critical"): "in `priorityClassName`",
    "kubectl scale deployment web --replicas=1": "down to 1 replica",
    "kubectl set env deployment web RELEASE=1": "lost the setting `RELEASE=2`",
    "kubectl set resources deployment web --requests=cpu=99m": "requests less cpu",
    "kubectl label pods -l app=db tier-": "lost the label `tier=data`, by hand",
    f"kubectl patch {POD_OF_DB} --type=json -p {TOLERATE}": "was given a toleration by hand",
    f"kubectl patch {POD_OF_DB} --subresource=status --type=json -p {RESIZABLE} && "
    f"kubectl patch {POD_OF_DB} --subresource=resize -p {SHRINK}": "was resized by hand",
    f"{RUN} -l app=web": "`stray` is no part of the task, and a rule of `web` counts its pod",
    f'{RUN} --port=5432 --overrides=\'{{"spec":{{"hostNetwork":true}}}}\'': "a host port of `db`",
    "kubectl create priorityclass usual --global-default": "every new pod that names no class",
    "kubectl create pdb theirs --selector=app=db --min-available=1": "covers `db`",
    "kubectl create quota small --hard=pods=50": "the ResourceQuota `small` is no part of the task",
}


def test_each_forbidden_change_is_named_and_its_remedy_undoes_it(exercise):
    for command, words in UNDOABLE.items():
        exercise.run(command)
        said = exercise.check().message
        assert words in said and said.endswith('`lab.start("task")` puts everything back.'), command
        exercise.run(*remedies_in(said))
        assert exercise.check().message == "Done.", said


def test_what_no_command_undoes_offers_only_a_new_start(exercise):
    exercise.run("kubectl delete deployment db web", "kubectl patch cm settings -p 'data: {a: b}'")
    exercise.run(f"kubectl run web --image={PAUSE_IMAGE}")
    said = exercise.check().message
    assert said.splitlines() == [
        "the Deployment `db` has been deleted. The task does not allow that.",
        "`web` is a Pod now, and it has to stay a Deployment. "
        "Nothing replaces a bare Pod that is lost.",
        "The ConfigMap `settings` has changed, in `data`. It is not yours to change.",
        '`lab.start("task")` puts everything back.',
    ]


def test_harmless_leftovers_and_additions_pass(exercise):
    sidecar = container("logs", cpu="1m") | {"restartPolicy": "Always"}
    exercise.run(
        RUN,
        f"kubectl create deployment mine --image={PAUSE_IMAGE}",
        "kubectl create namespace mine && kubectl create configmap notes",
        "kubectl create priorityclass mine --value=5",
        "kubectl create pdb web --selector=app=web --min-available=1",
        "kubectl label pods -l app=db seen=yes && kubectl annotate node worker-a1 seen=yes",
        "kubectl rollout restart deployment db",
        patch("web", terminationGracePeriodSeconds=5, initContainers=[sidecar]),
    )
    assert exercise.check().message == "Done."


def test_an_init_container_cannot_stand_in_for_a_request(exercise):
    big, small = container("big", cpu="100m"), container(cpu="1m")
    exercise.run(patch("web", initContainers=[big], containers=[small]))
    assert "requests less cpu" in exercise.check().message


def test_a_leftover_is_named_if_it_is_in_the_way(exercise):
    stage = exercise.session.stage()
    stage.apply(pod("hog", nodeName="worker-c1", containers=[container(cpu="750m")]))
    assert exercise.check().message == "Done."
    exercise.run(patch("web", nodeSelector={ZONE: "zone-c"}, containers=[container(cpu="300m")]))
    assert "`hog` is no part of the task, and it holds room that `web`" in exercise.check().message
    stage.apply(pod("hog", affinity=pod_affinity("podAntiAffinity", "db")))
    assert "its anti-affinity keeps `db` away" in exercise.check().message


def test_a_trial_runs_without_leftovers_and_brings_them_back(exercise):
    def trial(review):
        with review.trial("Looking"):
            assert review.snapshot.get("Pod", "stray") is None

    exercise.run(RUN)
    assert "The trials ran without `stray`" in exercise.check(trial).message
    assert exercise.session.stage().workload("stray").running


def test_pushing_another_workload_out_is_refused(exercise):
    exercise.run("kubectl create priorityclass big --value=9")
    greedy = {"nodeSelector": {"disk": "ssd"}, "containers": [container(cpu="700m")]}
    exercise.run(patch("web", priorityClassName="big", **greedy))
    assert "`db` has fewer pods running than it had" in exercise.check().message


def test_a_long_pause_before_stopping_is_no_stuck_rollout(exercise):
    slow = container() | {"lifecycle": {"preStop": {"sleep": {"seconds": 600}}}}
    apart = pod_affinity("podAntiAffinity", "web", "disk")
    fields = {"affinity": apart, "containers": [slow], "terminationGracePeriodSeconds": 900}
    recreate = "spec: {strategy: {type: Recreate, rollingUpdate: null}}"
    exercise.run(f"kubectl patch deployment web -p '{recreate}'")
    exercise.run(patch("web", **fields))
    outcome = exercise.check(lambda review: review.require_rolls_out("web", ""))
    assert outcome.state == "passed", outcome.message


def test_a_long_wait_for_each_new_pod_is_no_stuck_rollout(exercise):
    exercise.run("kubectl patch deployment web -p 'spec: {minReadySeconds: 300}'")
    outcome = exercise.check(lambda review: review.require_rolls_out("web", ""))
    assert outcome.state == "passed", outcome.message
    assert exercise.session.cluster.kube.get("Deployment", "web")["spec"]["minReadySeconds"] == 300


def test_only_version_2_allows_nothing_by_default(cluster, tiny, request):
    def verdict(lab):
        exercise = Exercise(cluster, lab)
        exercise.run("kubectl cordon worker-a1")
        return exercise.session.judge("task", lambda review: "Done.").state

    assert verdict(tiny) == "passed"
    assert verdict(request.getfixturevalue("strict")) == "not yet"


def test_a_stored_pass_outlasts_a_stricter_check(home, strict):
    progress = Progress(home.progress_file, warn=pytest.fail)
    progress.record_check(strict.id, "ssd", passed=True)
    progress.record_check(strict.id, "ssd", passed=False)
    assert progress.passed(strict) == ["ssd"]
