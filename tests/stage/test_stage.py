import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from dtviz.charts.views import Views
from dtviz.errors import InputError
from dtviz.learn.settings import OPTIONS, PRESETS
from dtviz.lesson import fit
from dtviz.stage.ending import rules
from dtviz.stage.rows import rows_table
from dtviz.stage.stage import DETAILS, Stage, encode
from dtviz.teach.guides import GUIDES
from tests.helpers import AWKWARD, awkward_csv, stage_of, text_of


def every_part(stage, detail="phase"):
    """All that a user could click their way to, by key."""
    parts, wanted = {}, [f"frame/{detail}/1/{n}" for n in range(len(stage.steps(detail, True)) + 1)]
    while wanted:
        if (key := wanted.pop()) in parts:
            continue
        parts[key] = part = stage.part(key)
        if "state" in part:
            wanted += [f"picture/{view}/{part['state']}" for view in stage.views.available]
            wanted += [part["pane"], *(pane for _, pane in part["candidates"])]
        wanted += [tab["key"] for tab in part.get("tabs", []) if "key" in tab]
    return parts


def all_text(stage):
    return encode(every_part(stage, "candidate")).decode()


def test_bars_are_ranked_with_the_winner_marked():
    panel = text_of(stage_of("playtennis").part("frame/phase/0/2")["panel"])
    ranked = re.findall(r"Outlook|Humidity|Wind|Temperature|best|(?<=gain )0\.\d+", panel)
    assert " ".join(ranked) == "Outlook best 0.247 Humidity 0.152 Wind 0.048 Temperature 0.029"


def test_a_tie_is_marked_and_can_be_flipped():
    stage = stage_of("a,b,y / 0,0,n / 0,0,n / 1,1,y / 1,1,y")
    frame = stage.part("frame/phase/0/2")
    assert re.findall(r"tie|gain 1\.000", text_of(frame["panel"])) == ["tie", "gain 1.000"] * 2
    assert "Flip the tie" in stage.part(frame["pane"])["buttons"]


def test_asking_first_shows_no_gain_anywhere():
    stage = stage_of("playtennis")
    frame = stage.part("frame/phase/1/2")
    sent = encode([frame, stage.part(frame["pane"]), stage.part(f"picture/tree/{frame['state']}")])
    assert text_of(frame["panel"]).endswith("Outlook ? Temperature ? Humidity ? Wind ?")
    assert b"0.247" not in sent
    assert b"Outlook?" not in sent


@pytest.mark.parametrize("example", ["playtennis", "restaurant", "penguins", "hours_played"])
def test_no_view_names_a_column_before_it_is_split_on(example):
    stage = stage_of(example)
    steps, tree, told = stage.steps("phase", True), stage.model.grown, set()
    names = [feature.name for feature in stage.model.encoded.features]
    for number in range(len(steps)):
        step, frame = steps.at(number), stage.part(f"frame/phase/1/{number}")
        if step.phase == "split":
            told.add(names[tree.splits.at(step.node).column])
        if step.phase == "ask":
            keys = [f"picture/{view}/{frame['state']}" for view in ("sunburst", "treemap", "tree")]
            seen = encode([*map(stage.part, keys), frame["headline"], frame["sentence"]]).decode()
            assert {name for name in names if re.search(rf"\b{name}\b", seen)} <= told
    assert told


def badges(stage, key):
    return re.findall(r'font-weight="\d+"[^>]*>(\d+|[A-Z]) <', stage.part(key)["overlay"])


@pytest.mark.parametrize("view", ["sunburst", "treemap"])
def test_a_badge_is_a_number_only_beside_the_rule_of_that_number(view):
    def last(stage):
        return f"picture/{view}/{stage.part(f'frame/phase/0/{len(stage.steps())}')['state']}"

    whole = stage_of("contact_lenses", preset="id3")
    folded = stage_of("moons", max_depth=None)
    comparing = Stage(whole.views, pinned=whole.views)
    assert sorted(filter(str.isdigit, badges(whole, last(whole)))) == list("123456789")
    for stage, key in [
        (folded, last(folded)),
        (comparing, last(whole)),
        (comparing, f"pinned/{view}"),
    ]:
        signs = badges(stage, key)
        assert all(sign.isalpha() and signs.count(sign) == 2 for sign in signs)
        assert "its rule" not in stage.part(key)["overlay"]
    assert badges(folded, last(folded))


def test_the_average_gain_is_not_told_before_every_column_is_scored():
    stage = stage_of("playtennis", preset="c45")
    early, compared = stage.part("frame/candidate/1/4"), stage.part("frame/candidate/1/7")
    assert "Temperature has a gain ratio" in early["sentence"]
    assert b"ruled out" not in encode([early, stage.part(early["pane"])])
    assert "ruled out" in compared["panel"]


def test_a_click_on_a_leaf_leads_to_the_step_that_shows_it_at_any_detail():
    stage = stage_of("playtennis")
    overcast = stage.model.grown.children(0)[1]
    assert stage.part(f"node/phase/0/{overcast}") == {"steps": [9]}
    (step,) = stage.part(f"node/split/0/{overcast}")["steps"]
    assert "Overcast stops" in stage.part(f"frame/split/0/{step}")["sentence"]


@pytest.mark.parametrize("key", GUIDES)
def test_every_note_of_a_guide_is_shown_at_every_detail(key):
    notes = GUIDES[key].notes
    stage = Stage(Views(fit(GUIDES[key].lesson())), guide=notes)
    assert notes
    for detail in DETAILS:
        for ask in (False, True):
            numbers = range(len(stage.steps(detail, ask)) + 1)
            told = " ".join(stage.part(f"frame/{detail}/{ask:d}/{n}")["guide"] for n in numbers)
            assert [note for note in notes.values() if note not in told] == []


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (0, "Can the weather tell us whether to play?"),
        (2, "“Outlook?” sorts these rows best: Overcast comes out all Yes."),
        (9, "This group is finished: every row is Yes."),
        (15, "The tree is 5 rules for predicting PlayTennis."),
    ],
)
def test_a_step_has_a_headline_in_plain_words(step, said):
    assert stage_of("playtennis").part(f"frame/phase/0/{step}")["headline"] == said


def test_a_headline_rates_first_the_branch_that_answers_yes():
    stage = stage_of("x,left / 1.5,No / 1.5,No / 1.5,Yes / 2.5,Yes / 2.5,Yes / 2.5,Yes / 2.5,No")
    assert stage.part("frame/phase/0/2")["headline"] == (
        "“x ≤ 2?” sorts these rows best: 33% Yes against 75%."
    )


def test_a_headline_cuts_no_long_name():
    long = "a name that goes on for far longer than any headline could hold it"
    stage = stage_of(f"{long} 1,{long} 2 / a,{long} / a,{long} / b,{long} / b,No")
    said = [stage.part(f"frame/phase/0/{n}")["headline"] for n in range(len(stage.steps()) + 1)]
    assert said[2] == "One question sorts these rows best: one group comes out unmixed."
    assert not any("…" in headline for headline in said)


@pytest.mark.parametrize(("example", "at"), [("playtennis", -1), ("penguins", 1)])
def test_the_opening_table_has_its_target_last_only_if_it_fits(example, at):
    stage = stage_of(example)
    table = rows_table(stage.views.colours, 0, opening=True)
    assert re.findall(r"<th\b[^>]*>([^<]*)", table)[at] == stage.model.lesson.target


def test_the_ending_names_the_group_that_stands_out_and_lights_its_rule():
    stage = stage_of("plan,left / a,Yes / a,Yes / a,No / b,No / b,No / b,No / b,Yes")
    assert stage.part("frame/phase/0/2")["headline"].endswith("best: 67% Yes against 25%.")
    assert stage.part("frame/phase/0/99")["headline"] == (
        "left = Yes is likeliest where plan = a: 67% of 3 rows."
    )
    first, second = stage.part("pane/end")["tabs"][0]["html"].split("<button")[1:]
    assert "dt-lit" in first and "plan = a" in first and "dt-lit" not in second


@pytest.mark.parametrize(
    ("prune", "asked"), [("pre_pruning", "Does the split help"), ("reduced_error", "worth keeping")]
)
def test_validation_rows_give_their_verdicts(prune, asked):
    stage = stage_of("watermelon", prune=prune, validation_rows=[4, 5, 8, 9, 11, 12, 13])
    parts = every_part(stage)
    frames = [part for part in parts.values() if asked in part.get("headline", "")]
    workings = "".join(parts[frame["pane"]]["tabs"][0]["html"] for frame in frames)
    assert 'dt-right">✓' in workings and 'dt-wrong">✗' in workings
    assert all("As a leaf" in frame["panel"] for frame in frames)


def test_every_threshold_is_listed_with_its_gain():
    listed = text_of(stage_of("weather").part("tab/list/0/1/0")["html"])
    assert listed.count("≤") == 11
    assert "≤ 71.5 0.001" in listed
    assert listed.endswith("≤ 84 0.113")


@pytest.mark.parametrize(
    ("example", "criterion"),
    [("weather", "gini"), ("weather", "error"), ("hours_played", "variance")],
)
def test_nothing_says_entropy_unless_it_is(example, criterion):
    text = all_text(stage_of(example, criterion=criterion))
    assert "Gain =" in text
    assert not re.search(r"entropy|\bbits\b|information gain", text, re.IGNORECASE)


def test_the_user_s_text_is_shown_as_typed():
    stage = stage_of(awkward_csv())
    parts = every_part(stage)
    assert "tab/rows/0/0" in parts
    for part in parts.values():
        part.pop("description", None)  # the player sets this as text
        assert not re.search(b"<low>|<i>0", encode(part))
    partition = text_of(stage.part("pane/split/0/0")["tabs"][0]["html"])
    assert all(value in partition for value in ["R&D", "<i>0</i>", *AWKWARD])


@pytest.mark.parametrize(
    "table",
    [
        "x,y / 1,a",
        "x,y / 1,a / 2,a",
        "y / a / b / a",
        "x,y / ?,a / ?,b",
        "x,y / 1e308,a / -1e308,b / 5e-324,a",
        "x,y / 1,1e-9 / 2,1e-9 / 3,3e-9 / 4,3e-9",
        "x,y / 1,1e100 / 2,3e100 / 3,-2.5",
        "when,y / 2024-01-01,a / 2024-03-05,b / ?,b",
        "c,y / " + " / ".join(f"{'long ' * 900}{i % 3},k{i}" for i in range(12)),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("preset", ["id3", "cart"])
def test_odd_tables_play_to_the_end(table, preset):
    text = all_text(stage_of(table, preset=preset, keep="all"))
    assert "The finished tree" in text
    assert not re.search(r"\b(nan|inf)\b", text)


CELLS = st.tuples(
    st.sampled_from("pqrs?"), st.sampled_from(["1", "2", "3.5", "7", "?"]), st.sampled_from("123")
)
CHOSEN = {name: st.sampled_from(list(o.choices)) for name, o in OPTIONS.items() if o.choices}
LIMITS = dict.fromkeys(("max_depth", "max_leaves", "min_rows_leaf"), st.integers(1, 3))


@settings(max_examples=40)
@given(
    st.lists(CELLS, min_size=4, max_size=14),
    st.sampled_from(list(PRESETS)),
    st.fixed_dictionaries({}, optional=CHOSEN | LIMITS | {"choices": st.just([{"column": "n"}])}),
)
def test_any_mix_of_settings_plays_or_is_refused(rows, preset, chosen):
    table = "c,n,y\n" + "\n".join(map(",".join, rows))
    try:
        stage = stage_of(table, preset=preset, **chosen)
    except InputError:
        reject()  # so that Hypothesis fails if nearly every mix is refused
    text = all_text(stage)
    assert "The finished tree" in text
    assert not re.search(r"\b(nan|inf)\b", text)


def test_the_rules_say_why_a_minority_can_be_the_answer():
    said = text_of(rules(stage_of("fraud", max_depth=2, cutoff=0.2).views.colours))
    assert "The answer is Yes where its probability is at least 0.2." in said
