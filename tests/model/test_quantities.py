import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab_helpers.errors import SchedlabError
from lab_helpers.model.quantities import format_quantity, parse_quantity


@pytest.mark.parametrize(
    ("resource", "text", "amount"),
    [
        ("cpu", "250m", 250),
        ("cpu", 0.1, 100),
        ("cpu", 2, 2000),
        ("cpu", "100u", 1),
        ("memory", "1.5Gi", 1610612736),
        ("memory", "1G", 10**9),
        ("memory", "1e3", 1000),
        ("memory", "1E", 10**18),
        ("memory", "400m", 1),
    ],
)
def test_parsing(resource, text, amount):
    assert parse_quantity(resource, text) == amount


@pytest.mark.parametrize("text", ["", "1GB", "1gi", "1 Gi", "two", "1e999999999", "1,5"])
def test_a_bad_quantity_is_named(text):
    with pytest.raises(SchedlabError, match="is not a quantity of memory"):
        parse_quantity("memory", text)


@given(st.sampled_from(["cpu", "memory", "pods"]), st.integers(0, 2**40), st.integers(0, 20))
def test_formatting_loses_nothing(resource, number, shift):
    assert parse_quantity(resource, format_quantity(resource, number << shift)) == number << shift
