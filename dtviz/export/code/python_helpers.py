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
def by_name(row, names):
    """The row's values under these names. Failing that, stray spaces and case do not count."""
    found = {}
    for name in names:
        free = [key for key in row.keys() if key == name or key not in names]
        for form in (str, tidy, lambda key: tidy(key).casefold()):
            if keys := [key for key in free if form(key) == form(name)]:
                if len(keys) > 1:
                    raise ValueError(f"The row has several columns like {name!r}")
                found[name] = row[keys[0]]
                break
    return found


def tidy(text):
    text = " ".join(str(text).strip(SPACES).split())
    for parts, letter in ACCENTS.items():
        text = text.replace(parts, letter)
    return text
'''

NUMBER = '''
def number(value, missing=MISSING, forms=None, point=".", separators=""):
    """A number, a truth, a duration in seconds, or text, which may be as the table had it."""
    if is_blank(value, missing):
        return BLANK
    if hasattr(value, "total_seconds"):
        value = value.total_seconds()
    elif type(value).__name__ == "timedelta64":
        value = value / type(value)(1, "s")
    elif isinstance(value, str):
        text = value.strip(SPACES)
        value = {"true": "1", "false": "0"}.get(text.lower(), text)
        if forms:
            value = written(value, forms, point, separators)
        if value.strip("0123456789+-.eE") or "_" in value:
            raise ValueError(f"{text!r} is not a number as the table wrote them")
    return BLANK if is_blank(float(value), ()) else float(value)


def written(text, forms, point, separators):
    """Text such as ($4,268) as Python writes it. `forms` has the sign and exponent of each."""
    digits = text.strip("".join(forms).replace("#", ""))
    whole, _, decimals = digits.partition(point)
    groups = next((whole.split(mark) for mark in separators if mark in whole), [whole])
    first, *rest = groups
    grouped = 0 < len(first) < 4 and first[0] != "0" and {len(group) for group in rest} == {3}
    form = forms.get(text.replace(digits, "#"))
    if form and (grouped or not rest) and "".join([*groups, decimals]).isdigit():
        return f"{form[0]}{''.join(groups)}.{decimals}{form[1]}"
    if point != "." and "." in text:
        raise ValueError(f"{text!r} has a point, but the table had decimal commas")
    return text
'''

DATE = '''
def date(value, missing=MISSING, layouts=(), first_year=None):
    """A date, a datetime, ISO text or text as the table had it, as UTC text that sorts by time."""
    if is_blank(value, missing):
        return BLANK
    text, zeros = str(value).strip(SPACES), "0000-00-00 00:00:00.000000000"
    if shape(text) in layouts:
        text = rearranged(text, *layouts[shape(text)], first_year)
    text = text.replace("T", " ").removesuffix("Z").removesuffix(" UTC")
    zone = text[16:].lstrip(":.0123456789")
    text, zone = text.removesuffix(zone), zone.replace(":", "")
    wrong = ValueError(f"{value!r} is not a date as the table wrote them, or like 2024-01-31")
    if len(text) not in (10, 13, 16, 19, *range(21, 30)) or not zeros.startswith(shape(text)):
        raise wrong
    text += zeros[len(text) :]
    year = int(text[:4])
    month, day, hour, minute = (int(text[at : at + 2]) for at in (5, 8, 11, 14))
    if not (0 < month < 13 and 0 < day <= days_in(year, month) and hour < 24 and minute < 60):
        raise wrong
    if text[17] > "5" or shape(zone) not in ("", "+00", "-00", "+0000", "-0000"):
        raise wrong
    offset = int(zone[:3]) * 60 + int(zone[0] + (zone[3:] or "0")) if zone else 0
    days, minute = divmod(hour * 60 + minute - offset, 24 * 60)
    day += days
    if day > days_in(year, month):
        year, month, day = year + month // 12, month % 12 + 1, day - days_in(year, month)
    elif day < 1:
        year, month = (year, month - 1) if month > 1 else (year - 1, 12)
        day += days_in(year, month)
    text = f"{year:04}-{month:02}-{day:02} {minute // 60:02}:{minute % 60:02}{text[16:26]}"
    return text.rstrip("0").removesuffix(".").removesuffix(" 00:00:00")


def shape(text):
    return "".join("0" if sign in "123456789" else sign for sign in text.lower())


def days_in(year, month):
    leap = year % 4 == 0 and (year % 100 > 0 or year % 400 == 0)
    return (31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]


def rearranged(text, fields, month, first_year):
    """ISO text. `fields` has a letter under each digit, and `month` is for one given by name."""
    part = {field: "".join(a for a, b in zip(text, fields) if b == field) for field in "ymdHMSf"}
    year, hour = int(part["y"]), int(part["H"] or 0)
    if len(part["y"]) == 2:
        year = first_year + (year - first_year) % 100
    if text.lower().endswith(("am", "pm")):
        hour = hour % 12 + (12 if text.lower().endswith("pm") else 0)
    day = f"{year:04}-{part['m'] or month:0>2}-{part['d'] or 1:0>2}"
    return f"{day} {hour:02}:{part['M']:0>2}:{part['S']:0>2}.{part['f']:0<6}"
'''

CATEGORY = '''
def category(value, known, missing=MISSING, any_case=True):
    """The known category that a value is a spelling of, or None for a new one."""
    if is_blank(value, missing):
        return BLANK
    text = str(value)
    if text in known:
        return text
    for form in (lambda each: each.strip(SPACES), lambda each: plain(each, any_case), amount):
        for label in known:
            if form(label) == form(text) is not None:
                return label
    return None


def amount(text):
    """The plain number that text stands for, if any: True, 1 and 1.0 are one value."""
    text = {"true": "1", "false": "0"}.get(plain(text), plain(text))
    try:
        return float(text) if "_" not in text and abs(float(text)) < 2**53 else None
    except ValueError:
        return None


def plain(text, any_case=True):
    """Text without the differences that do not count: spaces, letter width and case."""
    text = tidy(text.translate(NARROW))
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

CUT_OFF = '''
def blend(positive, cutoff, negative, ends):
    """The positive class if its share, over all the ends that the row reaches, is enough."""
    total = sum(weight(shares) * answer.get(positive, 0) for answer, *shares in ends)
    return positive if total >= cutoff - 1e-9 else negative
'''

AVERAGE = '''
def blend(ends):
    """The mean of all the ends that the row reaches, each by its weight."""
    return sum(weight(shares) * answer for answer, *shares in ends)
'''
