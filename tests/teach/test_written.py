import pytest

from dtviz.errors import InputError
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
    assert {each.fit(true, 1) for each in readings(text)} - {"wrong"} == {fit} - {"wrong"}


@pytest.mark.parametrize("text", ["", "abc", "1/0", "nan", "1e999", "0.1.2", "1/2/3", "²"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="Type a number"):
        readings(text)
