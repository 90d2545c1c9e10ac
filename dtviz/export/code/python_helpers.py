"""The source of the helpers that an exported Python program carries, since it imports nothing.

They read one value as `tables.conform` reads a column, and raise where they cannot be sure to.
"""

BLANK = '''
class Blank:
    """No value. Like NULL in SQL, it is neither below nor above anything."""

    def __le__(self, other):
        return False

    __gt__ = __le__


BLANK = Blank()


def is_blank(value, missing):
    if isinstance(value, str):
        return value.strip(SPACES) in ("", *missing)
    return value is None or str(value).lower() in ("nan", "nat", "<na>", "inf", "-inf")
'''

BY_NAME = '''
def by_name(row):
    """The row, with its keys also as text without stray spaces."""
    return {" ".join(str(key).strip(SPACES).split()): row[key] for key in row.keys()} | dict(row)
'''

NUMBER = '''
def number(value, missing=MISSING, comma=False):
    """A number, or its text. With `comma`, text has a decimal comma."""
    if is_blank(value, missing):
        return BLANK
    if comma and isinstance(value, str):
        if "." in value:
            raise ValueError(f"{value!r} has a point, but the table had decimal commas")
        value = value.replace(",", ".")
    return BLANK if is_blank(float(value), ()) else float(value)
'''

DATE = '''
def date(value, missing=MISSING):
    """A date, a datetime or ISO text, as text that sorts in order of time."""
    if is_blank(value, missing):
        return BLANK
    if getattr(value, "tzinfo", None):
        value = value.replace(tzinfo=None) - value.utcoffset()
    text, zeros = str(value).strip().replace("T", " "), "0000-00-00 00:00:00.000000000"
    shape = "".join("0" if sign in "123456789" else sign for sign in text)
    if len(text) < 10 or not zeros.startswith(shape):
        raise ValueError(f"{value!r} is not a date such as 2024-01-31 or 2024-01-31 09:30:00")
    text = (text + zeros[len(text) :])[:26]
    return text.rstrip("0").removesuffix(".").removesuffix(" 00:00:00")
'''

CATEGORY = '''
def category(value, known, missing=MISSING, any_case=True):
    """The known category that a value is a spelling of, or None for a new one."""
    if is_blank(value, missing):
        return BLANK
    text = str(value).strip(SPACES)
    if text in known:
        return text
    for label in known:
        if plain(label, any_case) == plain(text, any_case):
            return label
    if not isinstance(value, str) and text not in ("True", "False"):  # 2.0 is "2"
        for label in known:
            if label.lstrip("+-").replace(".", "", 1).isdecimal() and float(label) == value:
                return label
    for pair in (("true", "1"), ("false", "0")):
        for label in known:
            if plain(text) in pair and plain(label) in pair:
                return label
    return None


def plain(text, any_case=True):
    """Text without the differences that do not count: spaces, letter width and case."""
    for parts, letter in ACCENTS.items():
        text = text.replace(parts, letter)
    text = " ".join(text.translate(NARROW).split())
    return text.upper().lower().replace("ς", "σ").replace("ß", "ss") if any_case else text
'''

NARROW = """\
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
NARROW |= {zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
NARROW |= str.maketrans(SPACES + "−’￥", " " * len(SPACES) + "-'¥")"""

SHARE = '''
def share(value, passes, of_blank):
    """How much of a row takes a branch: all or none of it, or for a blank the branch's share."""
    return of_blank if value is BLANK else int(passes)


def weight(shares):
    product = 1
    for each in shares:
        product *= each
    return product
'''

VOTE = '''
def blend(classes, ends):
    """The class with the most weight, over all the ends that the row reaches; first on a tie."""
    votes = dict.fromkeys(classes, 0)
    for answer, *shares in ends:
        for label, part in answer.items():
            votes[label] += weight(shares) * part
    return next(label for label in classes if votes[label] >= max(votes.values()) - 1e-9)
'''

AVERAGE = '''
def blend(ends):
    """The mean of all the ends that the row reaches, each by its weight."""
    return sum(weight(shares) * answer for answer, *shares in ends)
'''
