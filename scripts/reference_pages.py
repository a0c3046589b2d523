"""Writes the pages that a learner keeps, and the tables of lab 13 and the README.

Run it as `python -m scripts.reference_pages`. Myths and times come from the labs. The other rows
are in scripts/reference/, and tests/reference/ holds the messages against the rules' reasons.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import yaml

from lab_helpers import differences, material
from lab_helpers.cluster.install.programs import KUBERNETES_VERSION
from lab_helpers.course.catalog import all_labs, find_lab
from lab_helpers.course.definitions import LabDefinition
from lab_helpers.errors import SchedlabError
from lab_helpers.model.objects import Obj
from lab_helpers.scheduler.plugins import RULE_NAMES
from lab_helpers.tools.findings import codes
from scripts.agendas import DISCUSSION_MINUTES, agenda_rows
from scripts.settings_in_use import Setting, settings_in_use

COMMAND = "python -m scripts.reference_pages"
ROOT = Path(__file__).resolve().parents[1]
_FORMAT_VERSION = 1
_NOTICE = f"<!-- Written by `{COMMAND}`. Edit its sources, and run it again. -->\n\n"
_SHORT_HEADINGS = ("The message says", "Cause", "Next")

_FINDINGS = """\
# Findings

[`lint`](lint.md), [`audit`](audit.md) and [`preview`](twin.md#previews) report findings.
An *error* means that something will be rejected, or is stuck. A *warning* means that there is a
risk. The same code can be an error in one case and a warning in another.

| Exit status | When |
|---|---|
| 0 | no finding is as severe as `--fail-on`: `warning` (the default), `error` or `never` |
| 1 | a finding is at least as severe as `--fail-on` |
| 2 | bad input, something is missing, or part of the cluster could not be read |

## Silencing a finding

For `lint` and `audit`, annotate the object that the finding names. Commas separate several codes.

```yaml
metadata:
  annotations:
    schedlab.io/ignore: no-spare-domain
```

## JSON

`--json` prints `version` 1, `findings`, the number `silenced`, and `notes` on what was not judged.
`is_partial` is true if part of the cluster could not be read. A finding has:

| Key | Holds |
|---|---|
| `code`, `severity` | one of the codes below; `error` or `warning` |
| `object` | `kind`, `namespace` (empty if it has or names none) and `name` |
| `file`, `line` | for a manifest, and otherwise null; standard input is `<stdin>` |
| `message`, `consequence`, `fix` | sentences, whose wording may change |
| `lab` | the id of the lab that teaches it |
"""

_MESSAGES = """\
# From message to cause

This page lists what kube-scheduler {version} says about a pod that it can't place, and what to run
next. Replace the words in capitals with your own names. [`schedlab explain`](explain.md) reads the
message for you. The [glossary](glossary.md) explains the terms.

```sh
kubectl get pod POD -o jsonpath='{{.status.conditions[?(@.type=="PodScheduled")].message}}'
```

```text
0/7 nodes are available: 1 node(s) had untolerated taint(s), 6 Insufficient cpu. no new claims to deallocate, preemption: …
```

- Each node reports only the first filter that it fails, so the node may have a second problem too.
- The counts are sorted as text. Put them in the order below, and see which filter removed the nodes that you expected.
- A node is counted for each resource that it lacks, so the counts can add up to more than the nodes.
- The message is from the last attempt, and can be five minutes old.
- `no new claims to deallocate` can be ignored, unless the pod has ResourceClaims.

## Reasons with a count

The rows are in the order of the filters. `schedlab explain` can't judge the reasons marked †.

{filters}

## Reasons about the whole pod

These reasons have no count. They hide any reasons that the nodes would give.

{whole_pod}

## After `preemption:`

This part says why evicting other pods does not help. The cause is in the part before it.

{preemption}

## No message from the scheduler

{no_message}
"""  # noqa: E501

_CHOOSING = """\
# Which mechanism for which need

A hard rule is always obeyed, so it can leave a pod Pending. A soft rule never blocks a pod, but it
guarantees nothing. Use a hard rule for what must be true, and a soft rule for the rest. The
scheduler reads both kinds only when it places a pod. The [glossary](glossary.md) explains the
terms.

{sections}
"""

_MYTHS = """\
# Myths

The course puts {count} common beliefs to a cluster of Kubernetes {version}. `schedlab verify` runs each
experiment again, and fails if the result is not the one given here. This page gives the labs' predictions away.

{sections}
"""  # noqa: E501

_AGENDAS = """\
# Agendas

Each lab here is its main path, at [the time that a newcomer needs](writing-a-lab.md#time), plus {discussion} minutes
for one discussion question. People who finish early go on to the lab's "Go deeper". A room that knows Deployments can
skip the primer. [Running a workshop](workshops.md) has the rest of the kit.

{sections}

## Making your own

Put each lab after the labs that it builds on.

{needs}
"""  # noqa: E501

_DIFFERENCES = """\
# How this cluster differs from a standard one

The programs are those of Kubernetes {version}, unchanged. This page lists every setting that schedlab
gives them, and everything that schedlab does in the background. When a row marked † changes what you see,
the cell or the button prints a line about it.

{sections}
"""  # noqa: E501


def rows_of(name: str) -> Obj:
    """The sections of a file in scripts/reference/."""
    path = ROOT / "scripts" / "reference" / f"{name}.yaml"
    sections: Obj = yaml.safe_load(path.read_bytes())
    if sections.pop("version", None) != _FORMAT_VERSION:
        raise SchedlabError(f"{path} must say `version: {_FORMAT_VERSION}`.")
    return sections


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        escaped = (" ".join(cell.split()).replace("|", r"\|") for cell in cells)
        return f"| {' | '.join(escaped)} |"

    return "\n".join([line(headings), "|" + "---|" * len(headings), *map(line, rows)])


def _our_labs() -> list[LabDefinition]:
    return [lab for lab in all_labs() if lab.exercise_names and lab.folder.parent == material.LABS]


def _link(lab: LabDefinition, text: str) -> str:
    return f"[{text}](../notebooks/{lab.notebook.name})"


def _lab_links(row: Obj) -> str:
    return ", ".join(_link(find_lab(number), f"{number:02}") for number in row.get("labs", []))


def _filters() -> list[Obj]:
    return sorted(rows_of("messages")["filters"], key=lambda row: RULE_NAMES.index(row["plugin"]))


def _message_cells(row: Obj) -> list[str]:
    mark = "" if row.get("modelled", True) else " †"
    return [f"`{row['says']}`{mark}", row["cause"], f"`{row['next']}`", _lab_links(row)]


def messages_page() -> str:
    rows, rest = rows_of("messages"), ("Cause", "Next", "Lab")
    return _MESSAGES.format(
        version=KUBERNETES_VERSION,
        filters=table(
            ("Filter", "Message", *rest), ([r["plugin"], *_message_cells(r)] for r in _filters())
        ),
        whole_pod=table(("Message", *rest), map(_message_cells, rows["whole_pod"])),
        preemption=table(("Message", *rest), map(_message_cells, rows["preemption"])),
        no_message=table(
            ("You see", *rest), ([r["says"], *_message_cells(r)[1:]] for r in rows["no_message"])
        ),
    )


def choosing_page() -> str:
    sections = []
    for heading, rows in rows_of("choosing").items():
        cells = ([row["need"], row["use"], row["price"], _lab_links(row)] for row in rows)
        sections += [f"## {heading}", table(("To", "Use", "Its price", "Lab"), cells)]
    return _CHOOSING.format(sections="\n\n".join(sections))


def _myth_rows(lab: LabDefinition) -> Iterator[list[str]]:
    for question in lab.questions.values():
        if myth := question.myth:
            result = question.options[question.answer]
            verdict = "True" if question.is_myth_true else "False"
            yield [f"**{myth.claim}**", verdict, f"{question.ask} **{result.says}**", result.why]


def myths_page() -> str:
    labs = [lab for lab in _our_labs() if lab.myths]
    sections = []
    for lab in labs:
        title = _link(lab, lab.heading)
        sections += [f"## {title}", table(("Belief", "Verdict", "Test", "Why"), _myth_rows(lab))]
    count = sum(len(lab.myths) for lab in labs)
    return _MYTHS.format(count=count, version=KUBERNETES_VERSION, sections="\n\n".join(sections))


def agendas_page() -> str:
    agendas = rows_of("agendas")
    sections = (
        f"## {title}\n\n{table(('Starts at', 'Minutes', 'What'), agenda_rows(title, agendas))}"
        for title in agendas
    )
    needs = (
        [_link(lab, lab.heading), ", ".join(name[:2] for name in lab.builds_on)]
        for lab in _our_labs()
    )
    return _AGENDAS.format(
        discussion=DISCUSSION_MINUTES,
        sections="\n\n".join(sections),
        needs=table(("Lab", "Builds on"), needs),
    )


def with_course_table(readme: str) -> str:
    rows = (
        [
            f"[{lab.heading}](notebooks/{lab.notebook.name})",
            lab.summary,
            str(lab.minutes) + (f" + {lab.deeper_minutes}" if lab.deeper_minutes else ""),
        ]
        for lab in _our_labs()
    )
    wanted = table(("Lab", "About", "Minutes"), rows)
    return re.sub(r"\| Lab \| About \|.*(\n\|.*)*", lambda _: wanted, readme)


def findings_page() -> str:
    groups = {
        "lint": codes.LINT,
        "lint, with a cluster": codes.LINT_WITH_A_CLUSTER,
        "audit": codes.AUDIT,
        "preview": codes.PREVIEW,
    }
    parts = [_FINDINGS]
    for title, group in groups.items():
        rows = (
            [f"`{name}`", code.means, f"[{code.lab[:2]}](../notebooks/{code.lab}.ipynb)"]
            for name, code in group.items()
        )
        parts.append(f"## Codes of {title}\n\n{table(('Code', 'Means', 'Lab'), rows)}\n")
    return "\n".join(parts)


def _setting(program: str, name: str, stock: str | None, ours: dict[Setting, str]) -> str:
    values = "" if stock is None else f": {ours[program, name]}, not {stock}"
    return f"`{name}`{values}"


def differences_page() -> str:
    ours, sections = settings_in_use(), []
    for heading, rows in differences.table().items():
        cells = []
        for row in rows.values():
            settings = (
                f"{program}: {'; '.join(_setting(program, *each, ours) for each in flags.items())}"
                for program, flags in row.settings.items()
            )
            what = "<br>".join([f"{row.what}{' †' if row.line else ''}", *settings])
            cells.append([what, row.why, row.backends])
        sections += [f"## {heading}", table(("Here", "Why", "Backends"), cells)]
    return _DIFFERENCES.format(version=KUBERNETES_VERSION, sections="\n\n".join(sections))


def with_short_table(notebook_text: str) -> str:
    """The notebook, with the common messages in the cell that begins with the table's headings."""
    notebook, start = json.loads(notebook_text), f"| {_SHORT_HEADINGS[0]} |"
    cells = [cell for cell in notebook["cells"] if "".join(cell["source"]).startswith(start)]
    if len(cells) != 1:
        raise SchedlabError(f"Lab 13's notebook needs exactly one cell that begins `{start}`.")
    common = (row for row in _filters() if row.get("common"))
    wanted = table(
        _SHORT_HEADINGS, ([f"`{r['says']}`", r["cause"], f"`{r['next']}`"] for r in common)
    )
    if "".join(cells[0]["source"]) == wanted:
        return notebook_text
    cells[0]["source"] = wanted.splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def stale_files(root: Path = ROOT) -> dict[Path, str]:
    """Those that differ from their sources, each with the text that it should have."""
    notebook, readme = root / "notebooks" / "13-on-call.ipynb", root / "README.md"
    wanted = {
        root / "docs" / "messages.md": _NOTICE + messages_page(),
        root / "docs" / "choosing.md": _NOTICE + choosing_page(),
        root / "docs" / "myths.md": _NOTICE + myths_page(),
        root / "docs" / "findings.md": _NOTICE + findings_page(),
        root / "docs" / "differences.md": _NOTICE + differences_page(),
        root / "docs" / "agendas.md": _NOTICE + agendas_page(),
        readme: with_course_table(readme.read_text(encoding="utf-8")),
        notebook: with_short_table(notebook.read_text(encoding="utf-8")),
    }
    return {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }


def main(root: Path = ROOT) -> None:
    for path, text in stale_files(root).items():
        path.write_text(text, encoding="utf-8")
        print(f"Wrote {path.relative_to(root)}")


if __name__ == "__main__":
    try:
        main()
    except SchedlabError as error:
        sys.exit(str(error))
