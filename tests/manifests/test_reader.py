import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lab_helpers.manifests.manifest import ManifestError
from lab_helpers.manifests.reader import read_each, read_manifests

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
        (POD.replace("name: web", "name: {{ .Name }}"), 5, "template"),
        (POD.replace("kind", "Kind"), 2, "needs `kind`"),
        (POD.replace("name: web", "name: 7"), 5, "Quote it"),
        (POD.replace("  name: web\n", ""), 4, "needs a `name`"),
        (f"```yaml\n{POD}```", 2, "Remove the backticks"),
        ("kubectl get pods", 2, "starts with `apiVersion:`"),
        (POD + "spec: &loop [*loop]\n", 8, "aliases"),
        (f"$ kubectl apply -f -\n{POD}", 2, "a shell prompt"),
        (f"ana@laptop:~/shop$ cat pod.yaml\n\n# web\n{POD}", 2, "a shell prompt"),
        (f"[root@node ~]# cat pod.yaml\n{POD}", 2, "a shell prompt"),
        (f"PS C:\\shop> type pod.yaml\n{POD}", 2, "a shell prompt"),
        (f"{POD}$ kubectl get pods\n", 8, "a shell prompt"),
        (f"kubectl get pod web -o yaml\n{POD}", 2, "a shell command"),
        (f"cat <<'EOF' | kubectl apply -f -\n{POD}EOF\n", 2, "start of a shell's here-document"),
        (f"{POD}EOF\n", 8, "end of a shell's here-document"),
        (f"{POD}<<<<<<< HEAD\nspec: {{}}\n", 8, "merge conflict"),
        (POD.replace("name: ", "name\uff1a"), 5, "full-width colon"),
        (POD.replace("apiVersion: ", "apiVersion\uff1a "), 2, "full-width colon"),
        (POD.replace("name: ", "name:\u3000"), 5, "ideographic space"),
        (POD + "spec:\n  containers:\n  \u2013 name: a\n    image: b\n", 10, "en dash"),
        (f"{POD}\u2014\n{POD}", 8, "em dash"),
        (POD.replace("name: web", "name:web"), 5, "a space after the colon"),
        (POD.replace("name: web", "name web"), 5, "a space after the colon"),
        (POD + "run: |\n  $ ls\n spec: 1\n", 10, "Line it up"),
        (POD.replace("app: web", "app: \x1b[0m"), 7, "control character"),
        (POD.replace("app: web", "app: !!int 0x_"), 7, "Remove the tag"),
        (POD.replace("app: web", "app: .inf"), 7, "in quotes"),
        (POD + "spec: " + "[" * 201 + "]" * 201, 8, "more than 200 levels"),
        (POD + f"a: &a {'x' * 256_000}\nb: [{'*a,' * 2001}]", 9, "2,000,000 values"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_mistake_gets_its_line_and_its_fix(text, line, fix):
    with pytest.raises(ManifestError) as raised:
        read_manifests(text, first_line=2)
    assert str(raised.value).startswith(f"Line {line}: ")
    assert fix in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            POD.replace("  labels", "   labels"),
            "Line 5: this is not valid YAML (mapping values are not allowed here). Check this "
            "line's indentation, and that the line above has its `: `.\n    5 |    labels:",
        ),
        (
            POD.replace("  name", "\tname"),
            "Line 4: this is not valid YAML (found character '\\t' that cannot start any token). "
            "Indent with spaces, not tabs.\n    4 | \tname: web",
        ),
    ],
)
def test_messages_that_notebooks_store_keep_their_words(text, message):
    with pytest.raises(ManifestError) as raised:
        read_manifests(text)
    assert str(raised.value) == f"{message}\nNothing was changed."


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ("    app: api\n", "line 7: `app` appears twice"),
        ("kind: Service\n", "Put `---` between two manifests"),
        ("    a: &x b\n    c: &x d\n", "line 8: `&x` is defined again"),
        ("    <<: {app: api}\n", "line 7: kubectl lets this `<<` overwrite the `app`"),
        ("    on: call\n", "line 7: kubectl reads the unquoted key `on` as `true`"),
        ("    gpu: !true\n", "line 7: YAML reads `!true` as a tag"),
        ("    zone: zone\u2013a\n", "line 7: the en dash"),
        ("    gpu: \u201cyes\u201d\n", "line 7: the left double quotation mark"),
        ("spec:\n  containers:\n  \u2013 name: a\n", "line 9: the en dash"),
        ("spec:\n  nodeSelector:\n    disk\uff1assd\n", "line 9: the full-width colon"),
    ],
)
def test_what_kubectl_reads_without_a_word_gets_a_warning(more, warning):
    (manifest,) = read_manifests(POD + more)
    (given,) = manifest.warnings
    assert warning in given
    assert str(manifest.slips[0]) in str(manifest.error(((), "the server refused it.")))


@pytest.mark.parametrize(
    "more",
    [
        "    app: web\n",
        "    tier: front\t\n",
        "    a: &x b\n    c: &x b\n",
        "spec:\n  <<: {a: 1}\n  a: 2\n",
        "note: Ana\u2019s shop \u2013 open 9\u20135\n",
        "note: \u6ce8\u610f\uff1a\u751f\u4ea7\n",
    ],
)
def test_what_is_harmless_gets_none(more):
    assert read_manifests(POD + more)[0].warnings == []


def test_a_slip_in_a_list_belongs_to_its_item():
    item = "- " + POD.replace("\n", "\n  ").rstrip(" ")
    text = f"apiVersion: v1\nkind: List\nitems:\n{item}{item}      app: api\n{item}"
    assert [len(manifest.slips) for manifest in read_manifests(text)] == [0, 1, 0]


def test_json_has_lines_and_slips_too():
    (pod,) = objects(POD.replace("app: web", "app: \U0001f680"))
    text = json.dumps(pod, indent="\t").replace('"name"', '"name": "api",\n"name"')
    _, second = read_manifests(f"{json.dumps(pod)}\n{text}")
    assert second.obj == pod
    assert second.find(("metadata", "labels", "app"))[0] == 9
    assert second.warnings[0].startswith("line 7: `name` appears twice")


def test_a_broken_document_spoils_no_other():
    documents, errors = read_each(f"{POD}---\na: [\n---\n{POD}---\n\tb: 1\n")
    assert [document.find(("kind",))[0] for document in documents] == [2, 11]
    assert [error.problems[0][0] for error in errors] == [8, 17]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, len(POD)), st.text(" \t\n:-[]{}&*!|>'\"#%@`?\x00é0x.", max_size=5))
def test_no_slip_of_the_hand_gives_a_traceback(position, slip):
    try:
        manifests = read_manifests(POD[:position] + slip + POD[position:])
    except ManifestError as error:
        assert str(error).startswith("Line ")
    else:
        assert all(manifest.obj["kind"] for manifest in manifests)
