import codecs
import zipfile
from dataclasses import astuple

import pytest

from lab_helpers.errors import SchedlabError
from lab_helpers.tools.pools import sheet
from lab_helpers.tools.pools.inventory import read_inventory

HEADER = "hostname,pool,cpu,memory_gib,disk_type,failure_domain\n"
PLAIN = f"{HEADER}n1,data,8,31.5,nvme,rack-a\nn2,apps,4,1024,ssd,rack-b\n"
MACHINES = [("n1", "data", 8, 31.5, "nvme", "rack-a"), ("n2", "apps", 4, 1024, "ssd", "rack-b")]
SEMICOLONS = PLAIN.replace(",", ";").replace("31.5", "31,5")
SAVED = {
    "plain": PLAIN,
    "semicolons and a decimal comma": SEMICOLONS,
    "a quoted decimal comma": PLAIN.replace("31.5", '"31,5"'),
    "a sep line": f"sep=;\r\n{SEMICOLONS}",
    "a sep line with a rare separator": "sep=^\n" + PLAIN.replace(",", "^"),
    "a byte order mark": codecs.BOM_UTF8 + PLAIN.encode(),
    "Excel's Unicode text": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-be"),
    "cp1252": f"Zürich \u2013 Übersicht;;;;;\n{SEMICOLONS}".encode("cp1252"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "a title full of commas": f"Nodes, racks, pools, disks, and, more, besides\n\n{SEMICOLONS}",
    "blank rows": PLAIN.replace("\n", "\n,,,,,\n\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    "capitals": PLAIN.upper(),
    "padding": PLAIN.replace(",", "\xa0, ").replace("n1", "\u200bn1").replace("ssd", '"ssd"'),
    "another order": "\n".join(",".join(line.split(",")[::-1]) for line in PLAIN.splitlines()),
    "headings in words": PLAIN.replace("memory_gib", "Memory (GiB)").replace("_", " "),
    "units": PLAIN.replace(",8,31.5", ",8 vCPU,31.5 GiB").replace("1024", "1 024Gi"),
    "both separators": SEMICOLONS.replace("1024", "1.024,00"),
    "the header twice": PLAIN.replace("n2", f"{HEADER}n2"),
    "notes": PLAIN.replace("domain", "domain,notes").replace("rack-a", 'rack-a,"a, b\nc"'),
    "a Markdown table": "".join(f"| {line.replace(',', ' | ')} |\n" for line in PLAIN.split()),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "nodes.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_inventory(str(path))

    return read


def refusal(read, content):
    with pytest.raises(SchedlabError) as error:
        read(content)
    return str(error.value)


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_machines(read, way):
    inventory = read(SAVED[way])
    assert [astuple(machine)[1:] for machine in inventory.machines] == MACHINES
    assert inventory.warnings == []


@pytest.mark.parametrize(
    "row", ["Total,,12,1055.5,,", ",,cores,GiB,,", "Exported on Monday", "#n3,data,8,32,ssd,rack-a"]
)
def test_a_row_that_is_no_node_is_skipped_with_a_warning(read, row):
    inventory = read(f"{PLAIN}{row}\n")
    assert len(inventory.machines) == 2
    assert inventory.warnings == ["Row 4 was skipped, as a note or a total."]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("n3,data,eight,32,ssd,rack-a", "column C (cpu): 'eight' is not a number"),
        ("n3,data,0,32,ssd,rack-a", "column C (cpu): '0' is not a number of CPUs above 0"),
        ("n3,data,8,inf,ssd,rack-a", "column D (memory_gib): 'inf' is not a number"),
        ("n3,data,8,512Mi,ssd,rack-a", "column D (memory_gib): '512Mi' is not a number of GiB"),
        ("n3,data,8,1.024,ssd,rack-a", "'1.024' may mean 1024, or about 1"),
        ("n3,data,7,5,32,ssd,rack-a", "column G: 'rack-a' is past the header's end"),
        ("n3,,8,32,ssd,rack-a", "column B (pool): the cell is empty"),
        ("n3", "column F (failure_domain): the cell is empty"),
        ("n3; data; 8; 32; ssd; rack-a", "column A (hostname)"),
        ("#N/A,data,8,32,ssd,rack-a", "column A (hostname): '#N/A' is a spreadsheet's error"),
        ("n3,data,8,32,ssd,TBD", "'TBD' stands for a missing value"),
        ("n3,data,8,32,ssd,Rack 1", "Did you mean rack-1?"),
        ("--all,data,8,32,ssd,rack-a", "column A (hostname): '--all' can't be"),
        ("n3-,data,8,32,ssd,rack-a", "column A (hostname): 'n3-' can't be"),
        ("n3,$(date),8,32,ssd,rack-a", "column B (pool): '$(date)' can't be"),
        ('n3,"data\nls",8,32,ssd,rack-a', r"column B (pool): 'data\nls' can't be"),
        (f"n3,{'x' * 64},8,32,ssd,rack-a", "at most 63"),
    ],
)
def test_a_bad_cell_is_named(read, row, words):
    message = refusal(read, f"{PLAIN}{row}\n")
    assert "row 4, " in message
    assert words in message


def test_rows_and_columns_are_those_that_the_spreadsheet_shows(read):
    title = 'sep=;\n"A title\nof two lines"\n\n'
    table = "".join(f"{';' * 26}{line}\n\n" for line in SEMICOLONS.replace(";4;", ";x;").split())
    assert "row 7, column AC (cpu)" in refusal(read, title + table)


def test_cells_that_moved_into_a_column_of_notes_are_noticed(read):
    content = HEADER.replace("\n", ",notes\n") + "n1,data,7,5,32,ssd,rack-a\n"
    assert "row 2, column E (disk_type): '32' is a number" in refusal(read, content)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        (HEADER, "lists no nodes"),
        (PLAIN.removeprefix(HEADER), "has no header"),
        (PLAIN.replace("failure_domain", "rack"), "Add it, or rename one of 'rack'"),
        (PLAIN.replace("domain", "domain,Pool"), "columns B and G are both headed pool"),
        (PLAIN.replace("rack-a", '"rack-a'), "Row 2 of"),
        (HEADER + "n,p,x,1,d,r\n" * 25, "and 5 more"),
        (bytes(range(3, 256)) * 1000, "nodes.csv"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_file_that_is_no_inventory_is_refused(read, content, words):
    assert words in refusal(read, content)


def test_a_workbook_is_recognised_whatever_its_name(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    assert "Save the sheet as CSV" in refusal(read, (tmp_path / "book.xlsx").read_bytes())


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_BYTES", len(PLAIN) - 1)
    assert "is larger than" in refusal(read, PLAIN)
