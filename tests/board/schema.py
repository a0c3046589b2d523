"""The board's contract as JSON Schema, which both Python and the page can walk."""

import json
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import jsonschema

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def schema_of(hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return {
            "type": "object",
            "title": hint.__name__,
            "properties": {name: schema_of(field) for name, field in get_type_hints(hint).items()},
            "required": sorted(hint.__required_keys__),
            "additionalProperties": False,
        }
    if origin is list:
        return {"type": "array", "items": schema_of(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1])}
    if origin in (UnionType, Union) and is_typeddict(arguments[0]):
        return {"anyOf": list(map(schema_of, arguments))}
    if origin is UnionType:
        return {"type": [_TYPES[argument] for argument in arguments]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if issubclass(hint, Enum):
        return {"enum": [member.value for member in hint]}
    return {"type": _TYPES[hint]}


def declared_in(schema):
    """Every `Type.field`, and every `Type.field=value` of an enum."""
    for name, field in schema.get("properties", {}).items():
        yield (path := f"{schema['title']}.{name}")
        yield from (f"{path}={value}" for value in field.get("enum", ()))
        yield from declared_in(field)
    for option in schema.get("anyOf", ()):
        yield from declared_in(option)
    if inner := schema.get("items") or schema.get("additionalProperties"):
        yield from declared_in(inner)


def validate(value, hint):
    """mypy can't check what is copied out of a Kubernetes object, so this does."""
    jsonschema.Draft202012Validator(schema_of(hint)).validate(json.loads(json.dumps(value)))
