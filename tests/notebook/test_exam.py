"""Sitting the exam in a kernel, on the embedded backend: what is kept, and what counts."""

import shutil
import subprocess

import pytest
from IPython.utils.capture import capture_output

from lab_helpers import SchedlabError, open_exam, open_lab
from lab_helpers.classroom.room.attendance import Attendance
from lab_helpers.cluster.home import Home
from lab_helpers.course.catalog import find_lab
from lab_helpers.course.exam import practical
from lab_helpers.course.exam.paper import TOPICS, exam_task, variant_of
from lab_helpers.course.exam.puzzle_form import puzzles_of
from lab_helpers.course.exam.sittings import PRACTICAL, PUZZLES, Sittings
from lab_helpers.course.exam.task import cell_of
from lab_helpers.course.exam.tasks.parts import edited
from lab_helpers.course.progress import Progress
from lab_helpers.course.validation.exam_answers import take_steps
from lab_helpers.kube.waiting import poll
from lab_helpers.notebook.exam import FIRST_CELL
from lab_helpers.notebook.exam_clock import ExamClock
from lab_helpers.notebook.shell_lines import tie_kubectl_to
from scripts.room_driver import RoomClient, RunningRoom
from tests.notebook.shown import shown

SEED = next(
    seed
    for seed in range(1000)
    if [variant_of(seed, topic).__name__ for topic in TOPICS[:2]]
    == ["pinned_by_name", "new_enough"]
)
FIRST, SECOND = (exam_task(SEED, topic) for topic in TOPICS[:2])


@pytest.fixture
def sittings(cluster):
    return Sittings(Progress(cluster.home.progress_file))


@pytest.fixture
def exam(shell, cluster):
    yield open_exam()
    ExamClock.stop()


@pytest.fixture
def run(shell):
    def run(*steps):
        with capture_output() as output:
            for step in steps:
                shell.run_cell(cell_of(step)).raise_error()
        return output.stdout

    return run


def run_out_of_time(sittings, seconds_ago=0):
    sitting = sittings.latest(PRACTICAL)
    sittings.update(sitting, waited=sitting.waited - sitting.seconds_left - seconds_ago)


def states(sittings):
    return [verdict["state"] for verdict in sittings.latest(PRACTICAL).verdicts.values()]


def card(exam, name):
    return exam._desk.bundle(name)["application/vnd.schedlab.card+json"]["html"]


def test_the_clock_hands_the_work_in_and_later_changes_do_not_count(exam, sittings, run, cluster):
    exam.start("practical", seed=SEED)
    assert sittings.latest(PRACTICAL).waited > 0
    with pytest.raises(SchedlabError, match="no verdict until the end"):
        exam.check()
    with pytest.raises(SchedlabError, match=r"belongs to task 2.*exam.task\(2\)"):
        run(*SECOND.solution)
    waiting = edited(FIRST.manifest, nodeName=None, nodeSelector={"no": "such"})
    assert run(waiting) == f"Deployment {FIRST.workload}: applied\n"  # and not why its pod waits
    run(*FIRST.solution)
    assert FIRST.why[:20] not in card(exam, "selectors")

    run_out_of_time(sittings)
    poll(lambda: bool(sittings.latest(PRACTICAL).handed_in), "the clock")
    with pytest.raises(SchedlabError, match="tasks are closed"):
        run(FIRST.manifest)
    assert "tasks are closed" in shown(exam.task, 2)
    cluster.kube.delete("Deployment", FIRST.workload)
    assert "The practical: 1 of 7." in shown(exam.finish)
    assert states(sittings) == ["passed", *["not attempted"] * 6]
    assert "One solution" in card(exam, "affinity") and "Passed" in card(exam, "selectors")

    exam.task(2)
    run(*SECOND.solution)
    assert exam.check().passed and sittings.latest(PRACTICAL).score == (1, 7)


def test_work_outlives_another_task_another_lab_and_the_kernel(
    exam, sittings, run, monkeypatch, tiny
):
    exam.start("practical", seed=SEED)
    run(FIRST.solution[0])
    exam.task(2)
    run(*SECOND.wrong[0].steps)
    open_lab("tiny")
    with pytest.raises(SchedlabError, match=r"has taken the cluster over.\n.* first cell") as said:
        exam.task(1)
    tie_kubectl_to(find_lab("exam"), FIRST_CELL)  # as in the exam's own kernel
    kubectl = subprocess.run(["kubectl", "get", "pods"], capture_output=True, text=True)
    assert kubectl.stderr == f"{said.value}\n"
    exam = open_exam()
    exam.task(1)
    ExamClock.stop()  # as the kernel's end would
    run_out_of_time(sittings, seconds_ago=600)
    take_steps(exam._desk._session.stage(), FIRST.solution[1:])  # as in a terminal

    exam = open_exam()
    judge = practical.judge_task

    def stopped_at_the_second(session, scene, task):
        if task is SECOND:
            raise KeyboardInterrupt
        return judge(session, scene, task)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(practical, "judge_task", stopped_at_the_second)
        exam.finish()
    assert "task 1 was judged as it stood 10 minutes later" in shown(open_exam().finish)
    assert states(sittings)[:2] == ["passed", "not yet"]
    assert SECOND.wrong[0].feedback in card(exam, "affinity")


def test_a_lost_cluster_gives_the_last_saved_work_back_and_says_so(exam, sittings, shell, cluster):
    exam.start("practical", seed=SEED)
    exam.task(2)
    pasted_from_a_card = f"%%apply\n# YAML for task 2\n{cell_of(*SECOND.solution)}"
    shell.run_cell(pasted_from_a_card).raise_error()
    saved = cluster.home.path / "saved-work" / "exam-affinity.json"
    sittings.update(sitting := sittings.latest(PRACTICAL), waited=sitting.waited - 60)
    poll(lambda: SECOND.workload in saved.read_text(), "the next minute's saving")
    cluster.reset()
    assert "no longer held task 2" in shown(open_exam)
    assert cluster.kube.get("Deployment", SECOND.workload)

    saved.with_name("exam-selectors.json").write_text("damaged")
    on_the_board = set()
    exam._desk.finish(lambda _step: on_the_board.add(exam._dock.puzzle.view["ask"]))
    assert on_the_board == {"The tasks are closed."}
    assert states(sittings)[:2] == ["not judged", "passed"]
    assert "The practical: 1 of 6.\nLabels and nodeSelector: not judged." in shown(exam.results)


def test_puzzles_are_answered_from_code_with_no_feedback(exam, sittings, run, capsys):
    first, second, third = puzzles_of(1)[:3]
    exam.start("puzzles", seed=1)
    with pytest.raises(SchedlabError, match=r"not an answer.*`exam\.answer\("):
        exam.answer("nonsense")
    exam.answer(*first.answer)
    assert "Finish them first" in shown(exam.task, 1)
    with pytest.raises(SchedlabError, match="Nothing was applied"):
        run(FIRST.manifest)

    exam = open_exam()
    assert exam._dock.puzzle.view["ask"] == second.form.ask
    exam.skip()
    said = capsys.readouterr().out + card(exam, "puzzles") + card(exam, "results/puzzles")
    assert "Puzzle 3 of 12" in said and third.form.ask in said
    assert [word for word in ("Right", "Wrong", "lab.", str(third.seed)) if word in said] == []
    assert "The puzzles: 1 of 12." in shown(exam.finish)
    assert exam._dock.puzzle.view is None and sittings.latest(PUZZLES).finished


def test_a_room_hears_the_result_with_no_lab_open(shell, cluster, tmp_path, request):
    with RunningRoom(Home(tmp_path / "instructor")) as room:
        Attendance(cluster.home).join(room.join, "Kim")
        request.addfinalizer(lambda: shutil.rmtree(cluster.home.membership_dir))
        assert "You are in a room as Kim" in shown(open_exam)
        exam = open_exam()
        exam.start("puzzles", seed=1)
        exam.finish()
        RoomClient(room.instructor).view(lambda view: "spread" in str(view["exam"]).lower())


def test_mistaken_calls_begin_nothing(exam, sittings):
    for call, words in [
        (lambda: exam.start("puzzle"), "Did you mean 'puzzles'"),
        (lambda: exam.start("puzzles", minutes=5), "no time limit"),
        (lambda: exam.start("practical", minutes=0), "whole number"),
        (lambda: exam.start("practical", seed="abc"), "not a whole number"),
        (lambda: exam.task(8), "from 1 to 7"),
        (lambda: exam.answer(1), "No puzzle is waiting"),
        (exam.finish, "No sitting is under way"),
        (exam.check, "has not begun"),
    ]:
        with pytest.raises(SchedlabError, match=words):
            call()
    assert sittings.of(PUZZLES) == sittings.of(PRACTICAL) == []
