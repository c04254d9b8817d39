import random

import pytest

from skillwire.text.spelling import nearest

CROWD = [f"zzzz-{number}-zzzz" for number in range(100)]


@pytest.mark.parametrize("others", [[], CROWD], ids=["few", "many"])
@pytest.mark.parametrize(("word", "meant"), [
    ("Ship_It", "ship-it"), ("hsip-it", "ship-it"), ("eviewcod", None), ("reviewcdoes", "review-code"),
    ("xxreviewcode", "review-code"), ("plam", None), ("plan", "plan"), ("pln", None), ("", None),
])
def test_a_slip_has_one_nearest_name(word, meant, others):
    assert nearest(word, ["ship-it", "review-code", "review-code", "plan", "play", *others]) == meant


def test_the_number_of_unlike_names_changes_no_answer():
    chance = random.Random(1)
    for _ in range(150):
        word = "".join(chance.choices("abc", k=chance.randint(3, 11)))
        names = []
        for _ in range(3):
            at, other = sorted(chance.choices(range(len(word) + 1), k=2))
            names.append(word[:at] + chance.choice(["", "a", "ba"]) + word[at + 1 : other] + word[other + chance.randint(0, 1) :])
        assert nearest(word, names) == nearest(word, names + CROWD), (word, names)
