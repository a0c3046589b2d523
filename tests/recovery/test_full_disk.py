"""A home on a disk of 20 MB. On the embedded backend."""

import pytest

from tests.sandbox import sandboxed

pytestmark = pytest.mark.cluster

SCRIPT = """
mkdir "$SCHEDLAB_HOME"
mount -t tmpfs -o size=20m tmpfs "$SCHEDLAB_HOME"
record() {
    "$python" -c '
import sys
from lab_helpers.cluster.home import Home
from lab_helpers.course.progress import Progress
Progress(Home.default().progress_file).record_check("02-labels", sys.argv[1], True)' "$1"
}
record first
schedlab up || echo "up: $?"
ls "$SCHEDLAB_HOME"
cat /dev/zero >"$SCHEDLAB_HOME/filler" || true
record second || true
schedlab up || echo "up: $?"
cat "$SCHEDLAB_HOME/progress.json"
mount -o remount,size=900m "$SCHEDLAB_HOME"
trap 'schedlab down' EXIT
schedlab up
"""


def test_a_full_disk_is_named_and_costs_nothing(home):
    result = sandboxed("mount", SCRIPT)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("up: 2") == 2
    assert result.stderr.count("Free some room there") == 2
    assert "What was saved before is intact" in result.stderr
    assert "cluster" not in result.stdout.splitlines()
    assert '"first"' in result.stdout and '"second"' not in result.stdout
    assert "The embedded cluster is up" in result.stdout
