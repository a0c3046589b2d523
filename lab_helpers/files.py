"""Turning a file's bytes into text, and writing files so that a crash leaves none half done."""

import os
import tempfile
from math import inf
from pathlib import Path

# Left to choose among all code pages, the library takes a short cp1252 file for Big5. Latin-1
# takes any bytes: names and labels are ASCII, so a foreign code page can only garble free text.
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ENCODINGS = [*_UNICODE, "cp1252", "latin_1"]


def decode(data: bytes | bytearray) -> str:
    from charset_normalizer import from_bytes

    # Its own threshold is set for prose, and refuses a table with a few signs in it.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return str(found.best())


def write_atomically(path: Path, text: str, mode: int = 0o600) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).chmod(mode)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
