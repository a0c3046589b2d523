"""Describes the public surface. It imports only by paths that every release has."""

import dataclasses
import dis
import functools
import inspect
import json
import re
import typing

import typer

import lab_helpers
from lab_helpers import material
from lab_helpers.cli.main import app
from lab_helpers.course import authoring
from lab_helpers.course.catalog import all_labs, find_lab

# Only schedlab makes these, so their constructors are not public.
MADE_FOR_YOU = {"Lab", "Twin", "Report", "Findings", "Preview", "Stage", "Review"}
# These have an entry under their own name, so the ways to them are not followed.
NAMED = MADE_FOR_YOU | {"Finding", "Snapshot", "Workload", "Clue", "Fault", "Distraction"}
SEEDS = range(1, 41)


def parameters(function):
    """Each as its name, its kind, and its default or None."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else spelt(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def spelt(default):
    return "<function>" if callable(default) else repr(default)


def members(cls):
    """Public methods and attributes, each with the member itself if the class holds it."""
    found = dict.fromkeys(f.name for f in dataclasses.fields(cls)) if is_data(cls) else {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        if inspect.isfunction(init := vars(base).get("__init__")):
            stores = (step for step in dis.get_instructions(init) if step.opname == "STORE_ATTR")
            found |= dict.fromkeys(step.argval for step in stores)
        found |= dict.fromkeys(vars(base).get("__annotations__", ())) | vars(base)
    return {name: member for name, member in found.items() if not name.startswith("_")}


def is_data(cls):
    return dataclasses.is_dataclass(cls)


def is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("lab_helpers")


def function_of(member):
    if isinstance(member, property):
        return member.fget
    if isinstance(member, functools.cached_property):
        return member.func
    member = getattr(member, "__func__", member)
    return inspect.unwrap(member) if inspect.isfunction(member) else None


def classes_in(hint):
    if is_ours(hint):
        yield hint
    for inner in typing.get_args(hint):
        yield from classes_in(inner)


def python_names():
    """With what they hand out, by the way to it: `judge>nodes>failures` is a node's failure."""
    roots = {name: getattr(lab_helpers, name) for name in lab_helpers.__all__}
    roots |= {f"authoring.{name}": getattr(authoring, name) for name in authoring.__all__}
    described = {}

    def follow(path, hint, trail):
        for cls in classes_in(hint):
            if cls not in trail and cls.__name__ not in NAMED:
                describe_class(path, cls, trail)

    def describe_class(path, cls, trail):
        fields = typing.get_type_hints(cls)
        for name, member in members(cls).items():
            function = function_of(member)
            is_method = function and not isinstance(member, property | functools.cached_property)
            described[f"{path}>{name}"] = parameters(function) if is_method else None
            hint = typing.get_type_hints(function).get("return") if function else fields.get(name)
            follow(f"{path}>{name}", hint, (*trail, cls))

    for path, root in roots.items():
        if is_ours(root):
            is_built = root.__name__ not in MADE_FOR_YOU and not issubclass(root, Exception)
            described[path] = parameters(root) if is_built else None
            describe_class(path, root, ())
        elif inspect.isfunction(root):
            described[path] = parameters(root)
            follow(path, typing.get_type_hints(root).get("return"), ())
        else:
            described[path] = None
    return described


def commands():
    def spellings(parameter):
        if parameter.param_type_name == "argument":
            return []
        return [*parameter.opts, *parameter.secondary_opts]

    return {
        name: {
            "options": sorted(word for p in command.params for word in spellings(p)),
            "arguments": [
                [p.nargs, p.required] for p in command.params if p.param_type_name == "argument"
            ],
            "required": sorted(word for p in command.params if p.required for word in spellings(p)),
        }
        for name, command in typer.main.get_command(app).commands.items()
    }


def labs():
    def scenes(lab):
        source = lab.folder / "scenes.py"
        names = re.findall(r"^def ([a-z]\w*)", source.read_text(), re.M) if source.exists() else []
        used = re.findall(r'lab\.start\(\\"([\w-]+)', lab.notebook.read_text())
        return sorted({name for name in used if name.replace("-", "_") in names})

    return {
        lab.id: {
            "exercises": lab.exercise_names,
            "scenes": scenes(lab),
            "answers": {name: question.answer for name, question in lab.questions.items()},
        }
        for lab in all_labs()
    }


def drills():
    def told(incident):
        return " ".join([incident.workload, *(fault.cause for fault in incident.faults)])

    incident = find_lab("on-call").drills.incident
    return {f"{level}/{seed}": told(incident(level, seed)) for level in (1, 2, 3) for seed in SEEDS}


def make_targets():
    return re.findall(r"^([a-z][a-z-]*):(?!=)", (material.ROOT / "Makefile").read_text(), re.M)


def one_entry_a_line(parts):
    def lines(part):
        if isinstance(part, list):
            return json.dumps(part)
        rows = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        return "{\n" + ",\n".join(rows) + "}"

    return "{\n" + ",\n".join(f'"{name}": {lines(part)}' for name, part in parts.items()) + "}"


if __name__ == "__main__":
    parts = (python_names, commands, make_targets, labs, drills)
    print(one_entry_a_line({part.__name__: part() for part in parts}))
