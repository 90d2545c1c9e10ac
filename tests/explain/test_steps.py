import pytest

from dtviz.explain.steps import Order, Step, Steps
from tests.helpers import model_of


def steps_of(model, detail="phase", ask=False):
    steps = Steps(model, Order(model), detail, ask)
    return steps, [steps.at(number) for number in range(1, len(steps) + 1)]


def test_playtennis_is_told_depth_first_in_phases():
    _, told = steps_of(model_of("playtennis"))
    inner = ["node", "compare", "split"]
    assert [step.phase for step in told] == [
        *inner,
        *inner,
        *["leaf"] * 3,
        *inner,
        "leaf",
        "leaf",
        "done",
    ]


def test_each_detail_has_its_own_length():
    model = model_of("playtennis")
    assert len(steps_of(model, "split")[1]) == 1 + 3 + 1
    assert len(steps_of(model, "candidate")[1]) == 15 + 4 + 3 + 3
    assert len(steps_of(model, "phase", ask=True)[1]) == 15 + 3


@pytest.mark.parametrize("example", ["watermelon", "contact_lenses", "hours_played"])
@pytest.mark.parametrize("detail", ["split", "phase", "candidate"])
def test_a_step_knows_its_number_and_keeps_its_node_in_other_details(example, detail):
    model = model_of(example)
    steps, told = steps_of(model, detail, ask=True)
    assert [steps.number(step) for step in told] == list(range(1, len(told) + 1))
    phases, _ = steps_of(model)
    assert [phases.at(phases.number(step)).node for step in told] == [step.node for step in told]


def test_breadth_first_deals_with_a_whole_level_before_the_next():
    model = model_of("playtennis", order="breadth_first")
    depths = [len(model.grown.lineage(step.node)) for step in steps_of(model)[1][:-1]]
    assert depths == sorted(depths)


def test_pruning_is_stepped_after_growing():
    model = model_of("contact_lenses", preset="id3", prune="cost_complexity", alpha=0.1)
    phases = [step.phase for step in steps_of(model)[1]]
    assert phases.count("cut") == sum(cut.action == "leaf" for cut in model.cuts) > 0
    assert set(phases[phases.index("weigh") :]) == {"weigh", "cut", "done"}


def test_numbers_out_of_range_give_the_ends():
    steps, _ = steps_of(model_of("xor"))
    assert (steps.at(-5), steps.at(10**9)) == (Step("question"), Step("done"))
