import pytest

from dtviz.errors import InputError
from dtviz.teach.questions.ranges import ROUGH, Spellings, disjoint, right_ranges
from dtviz.teach.written import readings


@pytest.mark.parametrize(
    ("text", "true", "fit"),
    [
        ("0.247", 0.24675, "rounded"),
        (" ,247 bits", 0.24675, "rounded"),
        ("0.25", 0.24675, "rounded"),
        ("0.246", 0.24675, "truncated"),
        ("0.245", 0.24675, "wrong"),
        ("0.248", 0.24675, "wrong"),
        ("0.2", 0.24675, "coarse"),
        ("0", 0.24675, "wrong"),
        ("1", 0.94, "wrong"),
        ("0.019", 0.01997, "truncated"),
        ("0.01", 0.01997, "coarse"),
        ("0.999", 1, "wrong"),
        ("0", 0, "rounded"),
        ("0.004", 0, "wrong"),
        ("0", 0.004, "wrong"),
        ("5/14", 5 / 14, "rounded"),
        ("−0.94", 0.94, "wrong"),
        ("1,234", 1.234, "rounded"),
        ("1,234", 1234.2, "rounded"),
        ("1.234,5", 1234.5, "rounded"),
        ("1,234.5", 1234.5, "rounded"),
        ("86.9", 86.883, "rounded"),
        ("87", 86.883, "coarse"),
        ("1e-18", 1e-18, "rounded"),
        ("0", 1e-18, "wrong"),
    ],
)
def test_how_a_number_fits(text, true, fit):
    ranges = disjoint(right_ranges(Spellings.of(true, 1), "Right."))
    held = [r for r in ranges for number in readings(text) if r.low <= number <= r.high]
    said = {"Right.": "rounded", ROUGH: "coarse"}
    assert (said.get(held[0].text, "truncated") if held else "wrong") == fit


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-(9/14)*log2(9/14)-(5/14)*log2(5/14)", 0.940286),
        ("−(9/14)log₂(9/14) − (5/14)log(5/14)", 0.940286),
        ("= 1 - (9/14)^2 - (5/14)²", 0.459184),
        ("0,94 - 5/14 × 0,971", 0.593214),
        ("-0*log2(0) - 1*log2(1)", 0),
        ("-ln(0.5) / log10(100) + log(9, 3)", 2.346574),
        ("sqrt(16) - max(1, 3)", 1),
    ],
)
def test_arithmetic(text, value):
    assert readings(text)[-1] == pytest.approx(value, abs=1e-6)


def test_a_bare_log_is_to_the_base_of_the_tree():
    assert readings("log(100)", 10) == [2]


@pytest.mark.parametrize(
    "text", ["", "abc", "nan", "0.1.2", "²", "log2(-1)", "(1", "2 // 1", "(1,2,3)", "max", "'a'*9"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="Type a number"):
        readings(text)


@pytest.mark.parametrize("text", ["9^9^9^9", "10**400", "1/0", "1e308*1e308", "log(0)"])
def test_what_is_too_large_is_refused(text):
    with pytest.raises(InputError, match="too large"):
        readings(text)


@pytest.mark.parametrize("text", ["1+" * 200 + "1", "(" * 300 + "1", "1e999", "-" * 399 + "log"])
def test_what_is_too_long_is_refused(text):
    with pytest.raises(InputError):
        readings(text)
