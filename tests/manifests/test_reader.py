import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab_helpers.manifests.reader import ManifestError, read_manifests

POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  labels:\n    app: web\n"


def objects(text):
    return [manifest.obj for manifest in read_manifests(text)]


@pytest.mark.parametrize(
    "saved",
    [
        POD.replace("\n", "\r\n"),
        "\ufeff" + POD,
        POD.replace("  ", "\u00a0 "),
        f"---\n# nothing\n---\n{POD}---\n",
        "".join(f"    {line}\n" for line in POD.splitlines()),
        "apiVersion: v1\nkind: List\nitems:\n- " + POD.replace("\n", "\n  "),
    ],
)
def test_yaml_as_people_paste_it_reads_the_same(saved):
    assert objects(saved) == objects(POD)


@pytest.mark.parametrize(
    ("written", "read"),
    [("2026-01-31", "2026-01-31"), ("12:30", "12:30"), ("yes", True), ("n", False), ("=", "=")],
)
def test_scalars_mean_what_they_mean_to_kubectl(written, read):
    (pod,) = objects(POD.replace("app: web", f"app: {written}"))
    assert pod["metadata"]["labels"] == {"app": read}


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        (POD.replace("  name", "\tname"), 5, "spaces, not tabs"),
        (POD.replace("  labels", "   labels"), 6, "indentation"),
        (POD.replace("  labels", " labels"), 6, "Line it up"),
        (POD.replace("kind: Pod", "kind:Pod"), 3, "a space after the colon"),
        (POD.replace("name: web", 'name: "web'), 5, "never closed"),
        (POD + "    app: api\n", 8, "`app` appears twice"),
        (POD.replace("name: web", "name: {{ .Name }}"), 5, "template"),
        (POD.replace("kind", "Kind"), 2, "needs `kind`"),
        (POD.replace("name: web", "name: 7"), 5, "Quote it"),
        (POD.replace("  name: web\n", ""), 4, "needs a `name`"),
        (f"```yaml\n{POD}```", 2, "Remove the backticks"),
        ("kubectl get pods", 2, "starts with `apiVersion:`"),
        (POD + "spec: &loop [*loop]\n", 2, "aliases"),
    ],
)
def test_a_mistake_gets_its_line_and_its_fix(text, line, fix):
    with pytest.raises(ManifestError) as raised:
        read_manifests(text, first_line=2)
    assert str(raised.value).startswith(f"Line {line}: ")
    assert fix in str(raised.value)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, len(POD)), st.text(" \t\n:-[]{}&*!|>'\"#%@`?\x00é0x.", max_size=5))
def test_no_slip_of_the_hand_gives_a_traceback(position, slip):
    try:
        manifests = read_manifests(POD[:position] + slip + POD[position:])
    except ManifestError as error:
        assert str(error).startswith("Line ")
    else:
        assert all(manifest.obj["kind"] for manifest in manifests)
