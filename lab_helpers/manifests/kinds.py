"""Telling a misspelt kind from another program's. An object of that would be left out unseen."""

import unicodedata
from functools import lru_cache

from lab_helpers.manifests.conform import KINDS, is_built_in
from lab_helpers.model.objects import Obj
from lab_helpers.model.resources import RESOURCES
from lab_helpers.text.spelling import one_off


def kind_slip(obj: Obj) -> str | None:
    if not isinstance(obj.get("kind"), str):
        return "the manifest needs `kind`, spelt just so."
    group = str(obj.get("apiVersion")).rpartition("/")[0]
    is_custom = "apiVersion" not in obj or "." in group  # a custom resource's group has a dot
    if is_custom or is_built_in(obj) or not (kind := kind_meant_by(obj["kind"])):
        return None
    fix = f"write `apiVersion: {RESOURCES[kind].api_version}` and `kind: {kind}`."
    return f"no cluster serves this kind: {fix}"


@lru_cache(maxsize=256)
def kind_meant_by(written: str) -> str | None:
    plain = unicodedata.normalize("NFKC", written).strip(" .").lower()
    same = (known for known in KINDS if plain in (known.lower(), f"{known.lower()}s"))
    return next(same, None) or one_off(plain, KINDS)
