from collections import Counter
from random import Random

import pytest

from campaign.errors import TooBig
from campaign.tables import oracle
from campaign.tables.naming import called
from campaign.tables.reading import read_text
from campaign.tables.rolling import Roller
from campaign.tables.starter import starter_tables
from campaign.tables.table import RandomTable, Result
from campaign.text.secrets import for_players

NAMES = RandomTable(
    "Names", "d1", (Result(1, 1, "Ada", ("Pike",)),), ("Given", "Family"), ("Names#^given",)
)
BEASTS = RandomTable("Beasts", "d1", (Result(1, 1, "2d1 wolves"),))


def filled(text):
    table = RandomTable("This", "d1", (Result(1, 1, text),))
    return Roller(lambda name: called(name, [NAMES, BEASTS, table])).roll(table)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("3d1+1 barrels", "4 barrels"),
        ("d1 + 2d1 rats, 2D1x10 gp and 2d1 × 1,000 cp", "3 rats, 20 gp and 2000 cp"),
        ("[[2d1]] teeth, `dice: 3d1` eyes, {4d1} ears", "2 teeth, 3 eyes, 4 ears"),
        ("A pack: {beasts}", "A pack: 2 wolves"),
        ("Roll on the Beasts table, then flee", "2 wolves, then flee"),
        ("Roll twice on [[Beasts]]", "2 wolves, 2 wolves"),
        ("dice: [[Names#^given]]", "Ada (Family: Pike)"),
        ("`dice: 2[[Names#^given]]|Family`", "Pike, Pike"),
        ("Barrels roll on deck for 2d1 rounds", "Barrels roll on deck for 2 rounds"),
    ],
)
def test_dice_and_tables_inside_a_result_are_rolled(text, result):
    assert filled(text) == result


@pytest.mark.parametrize(
    "text",
    [
        "A dagger (`1d4`)",
        "[[Beasts]] and [[Room 2d6]]",
        "R2D2, d0 and 3D",
        "{Nowhere}",
        "a.org/d20",
    ],
)
def test_what_only_looks_like_a_roll_stays(text):
    assert filled(text) == text


def test_a_circle_of_tables_meets_a_limit():
    with pytest.raises(TooBig, match="limit of 10 deep"):
        filled("{This}")
    with pytest.raises(TooBig, match="limit of 500 rolls"):
        filled("`dice: 999[[Beasts]]`")


@pytest.mark.parametrize(
    ("order", "results"),
    [
        ("Roll twice", {"Fog; Hail", "Hail; Fog"}),
        ("Roll twice on this table, ignoring this result", {"Fog; Hail", "Hail; Fog"}),
        ("Reroll", {"Fog", "Hail"}),
        ("Sun, and roll again", {"Sun, and roll again; Fog", "Sun, and roll again; Hail"}),
        ("Foes must roll twice to hit", {"Foes must roll twice to hit"}),
    ],
)
def test_a_row_may_ask_for_more_rolls(order, results):
    (table,) = read_text(f"1. Fog\n2. Hail\n3. {order}")
    assert {Roller(lambda _: None, Random(n)).roll(table, 3) for n in range(20)} == results


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("d%,Sky\n01-99,Fog\n00,Hail", "Hail"),
        ("d10,Sky\n1-9,Fog\n10,Hail", "Hail"),
        ("d10,Sky\n0-8,Fog\n9,Hail", "Fog"),
    ],
)
def test_a_real_die_that_shows_zero_is_its_top_roll_unless_a_row_is_numbered_so(text, result):
    assert Roller(lambda _: None).roll(read_text(text)[0], 0) == result


def test_weights_set_how_often_rows_come_up():
    (table,) = read_text("Sky,Weight\nFog,0.75\nHail,0.25")
    seen = Counter(Roller(lambda _: None, Random(n)).roll(table) for n in range(2000))
    assert seen["Fog"] == pytest.approx(1500, abs=70)


def test_a_random_roll_gives_a_row_however_few_there_are():
    (table,) = read_text("d1000000,Sky\n5-9,Fog\n6,Never\n70,Hail")
    assert {Roller(lambda _: None, Random(n)).roll(table) for n in range(20)} == {"Fog", "Hail"}


def test_joining_results_makes_no_marker_that_would_turn_a_secret_inside_out():
    inner = RandomTable("In", "d1", (Result(1, 1, "% off %%GMONLY%% now"),))
    outer = RandomTable("Out", "d1", (Result(1, 1, "5%{In}"),))
    assert "GMONLY" not in for_players(Roller(lambda _: inner).roll(outer))


def test_every_row_of_the_starter_set_rolls_cleanly():
    tables = starter_tables()
    assert len(tables) >= 30
    for table in tables:
        assert table.warnings == ()
        for result in table.results:
            roller = Roller(lambda name: called(name, tables), Random(0))
            assert "{" not in roller.roll(table, result.low)


@pytest.mark.parametrize("chance", oracle.ODDS.values())
def test_the_oracle_says_yes_as_often_as_its_odds(chance):
    answers = Counter(oracle.verdict(roll, chance) for roll in range(1, 101))
    assert answers["Yes"] + answers["Yes, and…"] + answers["Yes, but…"] == chance
    assert answers["Yes, and…"] == answers["Yes, but…"] == chance // 5
    assert answers["No, and…"] == answers["No, but…"] == (100 - chance) // 5
    assert sum(map(oracle.has_twist, range(1, 101))) == 10


@pytest.mark.parametrize(
    ("typed", "chance", "question"),
    [
        ("Is it locked?", 50, "Is it locked?"),
        ("likely Is it locked?", 75, "Is it locked?"),
        ("Very unlikely, is it locked?", 10, "is it locked?"),
        ("Unlikely is it locked?", 25, "is it locked?"),
        ("(50/50) Locked?", 50, "Locked?"),
        ("70% Locked?", 70, "Locked?"),
        ("likely", 75, ""),
        ("Certain guards asleep?", 50, "Certain guards asleep?"),
        ("evening yet?", 50, "evening yet?"),
    ],
)
def test_odds_are_read_from_the_front_of_a_line(typed, chance, question):
    odds, asked = oracle.odds_and_question(typed)
    assert (oracle.chance_of(odds), asked) == (chance, question)
