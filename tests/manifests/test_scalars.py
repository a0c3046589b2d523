"""The real kubectl is the judge of what a text means. `label --local` needs no cluster."""

import json
import random
import subprocess

import pytest

from lab_helpers.cluster.install.programs import require
from lab_helpers.manifests.manifest import ManifestError
from lab_helpers.manifests.reader import read_documents

HEAD = "apiVersion: v1\nkind: Probe\nmetadata: {name: probe}\n"
SPELLINGS = """
    12345e7 089 0o17 017 0O7 0x1F -0x1f 0X_f 0x_ 0x 0b11 0b_ 0b2 0b-1 -0b-1 0o8 1_000 1__0 _1 -_1 1_
    1.10 1. 1.0 .5 -.5 .5_0 ._5 1_0.5 1e3 1E+3 1e-7 1e 1e999 1.2.3 +1 -0 -0.0 00 1,000 0.1234567891
    1234567.0 9223372036854775807 -9223372036854775809 0xFFFFFFFFFFFFFFFF +0xFFFFFFFFFFFFFFFF
    99999999999999999999999 12:30 1:2:3.5 2026-01-31 2026-01-31T10:00:00Z 2026-13-45 = inf .Nan
    y Y n N yes Yes YES yEs no NO on On off OFF true True TRUE tRUE false nULL None ٣ 1٣ 500m 1Gi
    '089' "yes"
"""
TEXTS = [
    *("v: ~", "v: Null", "v:", "v: <<", "v: |\n  ```\n  a", "v: >-\n  a\n  b", "v: {a:1}"),
    *("v: a\t\nw:\t1\t# c\nx:\t\n  z: 1", "v: a\r\nw: b\r", "v: 1\nv: 2", "v: {a: 1}\nv: {b: 2}"),
    *("v: &a 1\nw: &a 2\nx: *a", "v: &k a\n*k : 2", "v: &a [&a 1, *a]\nw: *a"),
    *("v: {a: 1, <<: {a: 2, b: 1}, b: 3}", "v: {<<: [{a: 1}, {a: 2, b: 2}], '<<': 1}"),
    "v: [!!str 1, !!int '1', !!float 1, !x 1, ! 1, !!binary aGk=, !!null '', !!bool 'y']",
]
REFUSED = [
    *("v: .inf", "v: -.INF", "v: .nan", "v: !!int 0x_", "v: !!bool 1", "v: !!binary '*'"),
    *("~: 1", "[a]: 1", "v: *a", "v: &a [*a]", f"v: &a 1\n---\n{HEAD}w: *a", "v: {<<: 1}"),
    *("v:\n\tw: 1", "v: 1\n\t\nw: 2", "v: a\x7fb", "v: a: b", 'v: "\\q"', "v: @a"),
]


def kubectl(text):
    command = [require("kubectl")["kubectl"], "label", "--local", "-f", "-", "x-", "-o", "json"]
    return subprocess.run(command, input=text.encode(), capture_output=True)


def comparable(obj):
    """Go keeps an integer past 64 bits as a float. Python takes True for 1, and JSON does not."""
    text = json.dumps(obj | {"metadata": None})
    numbers = {"parse_int": lambda n: int(n) if abs(int(n)) < 2**53 else float(n)}
    return json.dumps(json.loads(text, **numbers), sort_keys=True)


def assert_read_alike(texts):
    stream = "\n---\n".join(HEAD + text for text in texts)
    run = kubectl(stream)
    assert run.returncode == 0, run.stderr
    theirs = json.loads(b"[" + run.stdout.replace(b"}\n{", b"},{") + b"]")
    ours = [document.obj for document in read_documents(stream)]
    for text, our, their in zip(texts, ours, theirs, strict=True):
        assert comparable(our) == comparable(their), text


def test_a_table_of_spellings():
    assert_read_alike([*TEXTS, *(f"v: {word}" for word in SPELLINGS.split())])
    assert_read_alike([f"{word}: 1" for word in SPELLINGS.split() if word != "0xFFFFFFFFFFFFFFFF"])


@pytest.mark.parametrize("text", REFUSED)
def test_what_kubectl_refuses_is_refused(text):
    assert kubectl(HEAD + text).returncode
    with pytest.raises(ManifestError):
        read_documents(HEAD + text)


def random_word(dice):
    start = dice.choice(["", "", "", "0", "0x", "0o", "0b", "-", "+", ".", "-0", "0X"])
    signs = dice.choice(["01", "0123456789", "0123456789abcdef", "019_.eE+-", "01_xob", "yYnNoO"])
    word = start + "".join(dice.choices(signs, k=dice.choice([1, 2, 3, 4, 7, 7, 16, 20])))
    return word if word.strip("-.") else "x"


def random_value(dice, anchors, depth=0):
    """Flow YAML in which keys repeat, anchors are reused, and mappings are merged."""
    if depth and anchors and dice.random() < 0.2:
        return f"*{dice.choice(anchors)} "
    if depth > 2 or (depth and dice.random() < 0.5):
        return dice.choice(["{}", "'{}'", "[{}]"]).format(random_word(dice))
    name, entries = dice.choice("pq"), []
    anchors[:] = [other for other in anchors if other != name]
    inner = list(anchors)
    for key in dice.choices(["a", "b", "on", "true", "010", "8", "<<"], k=dice.randint(0, 4)):
        if key == "<<":
            entries.append(f"<<: *{inner[0]} " if inner else "<<: {a: 1}")
        else:
            entries.append(f"{key}: {random_value(dice, inner, 3)}")
    anchors.append(name)
    return f"&{name} {{{', '.join(entries)}}}"


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.soak) for n in range(2, 40))]
)
def test_random_spellings_and_structures(seed):
    dice, texts = random.Random(seed), []
    for _ in range(400):
        words, anchors = [random_word(dice) for _ in range(10)], []
        lines = [f"w{n}: {word}" + dice.choice(["", "\t", " # c"]) for n, word in enumerate(words)]
        lines += [f"k{n}:\n  {word[:12]}: 1" for n, word in enumerate(words[:3])]
        lines += [f"{dice.choice('abc')}: {random_value(dice, anchors, n)}" for n in (0, 0, 1, 1)]
        texts.append("\n".join(lines))
    assert_read_alike(texts)
