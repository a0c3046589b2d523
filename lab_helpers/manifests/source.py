"""From a file or standard input to its text."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

from lab_helpers.errors import SchedlabError
from lab_helpers.files import decode
from lab_helpers.manifests.limits import SMALL_TEXT, DumpError

_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh9")
# What a chat or a web page adds to copied text, and what a foreign code page leaves in a comment.
_LITTER = re.compile(r"^```\w*[ \t\r]*$|^//.*|[\x80-\x9f]", re.MULTILINE)


def read_text(path: Path, source: str, limit: int, if_larger: str) -> str:
    data, is_stdin = bytearray(), str(path) == "-"
    try:
        size = 0 if is_stdin else path.stat().st_size
        with nullcontext(sys.stdin.buffer) if is_stdin else path.open("rb") as file:
            while max(size, len(data)) <= limit and (chunk := file.read(2**22)):
                if not data and chunk.startswith(_ARCHIVES):
                    raise SchedlabError(f"{source} is compressed. Unpack it, or pipe it in as `-`.")
                if not data and b"\0" * 8 in chunk[:4096]:
                    raise DumpError(f"{source} is not a text file.")
                data += chunk
    except OSError as error:
        raise SchedlabError(f"Cannot read {source}: {error.strerror}.") from None
    if max(size, len(data)) > limit:
        most = f"{limit / 2**30:g} GiB" if limit >= 2**30 else f"{limit / 2**20:g} MiB"
        raise SchedlabError(f"{source} is larger than {most}, which is the limit. {if_larger}")
    text = decode(data)
    if "\0" in text[:4096]:
        raise DumpError(f"{source} is not a text file, or is cut off in the middle of a character.")
    return text if len(text) > SMALL_TEXT else _LITTER.sub("", text)
