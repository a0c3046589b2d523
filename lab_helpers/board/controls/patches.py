"""A change to a workload, as the YAML that `kubectl patch` would be given."""

import json

import yaml

from lab_helpers.board.controls.control import Action, arguments_for, kubectl
from lab_helpers.kube.client import Kube
from lab_helpers.model.objects import Obj, name_of, namespace_of

ROLLS_OUT, UNCHANGED = "has a new pod template, so it rolls out", "has this already"


class _Dumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        """Double quotes, because the shell has the single ones."""
        style: str = super().choose_scalar_style()
        return '"' if style == "'" else style

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_list(self, data: list[object]) -> yaml.SequenceNode:  # type: ignore[override]
        inline = all(isinstance(item, str) for item in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=inline)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        """kubectl reads these as booleans and numbers, though PyYAML does not."""
        ambiguous = data in ("y", "Y", "n", "N") or (data[:1].isdigit() and data[-1] != "%")
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if ambiguous else None)


_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_representer(str, _Dumper.represent_str)


def patching(
    kube: Kube, workload: Obj, patch: Obj, button: str, done: str, as_yaml: bool = True
) -> Action:
    text = yaml.dump(patch, Dumper=_Dumper, sort_keys=False, width=1000)
    text = f"\n{text.rstrip()}" if as_yaml else json.dumps(patch)
    return Action(
        button,
        kubectl("patch", *arguments_for(workload), "--type=merge", "-p", text),
        lambda _: kube.patch(workload["kind"], name_of(workload), patch, namespace_of(workload)),
        done,
    )


def overwriting(old: object, new: object) -> object:
    """The merge patch that leaves exactly `new` where `old` was: it must name what is to go."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    kept = {key: overwriting(old.get(key), value) for key, value in new.items()}
    return kept | {key: None for key in old if key not in new}
