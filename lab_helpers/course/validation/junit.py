"""Results as JUnit XML: a suite for each lab, and a case for each part."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lab_helpers.course.validation.verify import PartResult
from lab_helpers.errors import SchedlabError
from lab_helpers.files import write_atomically

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_junit(
    path: Path,
    labs: Sequence[list[PartResult]],
    parts: Sequence[str],
    kubernetes: str | None = None,
) -> None:
    option = f" --kubernetes {kubernetes}" if kubernetes else ""
    root = Element("testsuites", name=f"schedlab verify{option}")
    for results in sorted(labs, key=lambda results: results[0].lab):
        lab, skipped = results[0].lab, parts[len(results) :]
        suite = SubElement(
            root,
            "testsuite",
            name=lab,
            tests=str(len(parts)),
            failures=str(sum(bool(result.problems) for result in results)),
            errors="0",
            skipped=str(len(skipped)),
            time=f"{sum(result.seconds for result in results):.3f}",
        )
        for result in results:
            seconds = f"{result.seconds:.3f}"
            case = SubElement(suite, "testcase", classname=lab, name=result.part, time=seconds)
            if result.problems:
                text = _NOT_IN_XML.sub("", "\n".join(result.problems)).strip()
                SubElement(case, "failure", message=text.partition("\n")[0]).text = text
        for part in skipped:
            case = SubElement(suite, "testcase", classname=lab, name=part)
            SubElement(case, "skipped", message="An earlier part failed.")
    indent(root)
    try:
        write_atomically(path, tostring(root, encoding="unicode") + "\n", mode=0o644)
    except OSError as error:
        raise SchedlabError(
            f"Could not write {path}: {error.strerror}. Name another file."
        ) from error
