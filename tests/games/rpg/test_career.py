"""Characters in a real campaign file."""

import pytest

import campaign
from campaign.errors import Refused

DUMMY = {"foes": "Dummy health 20 damage 1d20 speed 1", "distance": 5, "gm_runs_foes": True}


@pytest.fixture
def party(c):
    party = c.career("rpg")
    for name in ("Ann", "Bo"):
        party.change(
            f"create {name} race human class barbarian stats 10 10 10 10 10 "
            "origin farmer trade skald"
        )
    return party


def test_an_empty_campaign_can_start_and_finish_a_fight(c):
    fight = c.start("rpg", seed=1)
    fight.play(fight.actions()[0])
    assert fight.autoplay()
    lives = c.career("rpg").standing.lives.values()
    assert [life.fight for life in lives] == [None] * 4
    assert all(c.page(life.name).kind == "character" for life in lives)


def test_undo_restores_exact_values_even_from_death(c, party):
    fight = c.start("rpg", party="Ann", **DUMMY)
    fight.play("end")
    fight.play("attack Ann", dice=[2, 14, 9])
    before, view = party.standing, fight.view("gm")
    fight.play("attack Ann", dice=[2, 19, 20])
    assert party.standing.sheet("Ann").death and fight.outcome
    fight.undo()
    assert (party.standing, fight.view("gm")) == (before, view)
    assert party.standing.sheet("Ann").health == -2
    assert "slain" not in c.export("markdown")


def test_two_paused_fights_outlive_the_kernel(c, party):
    for name in ("Ann", "Bo"):
        c.start("rpg", party=name, title=f"{name} alone", **DUMMY).play(f"harm {name} 3")
    again = campaign.open(c.path)
    assert [(life.fight, life.sheet.health) for life in again.career("rpg").standing.party] == [
        ("Ann alone", 9),
        ("Bo alone", 9),
    ]
    assert again.matches[0].autoplay()
    assert not again.matches[1].finished


def test_a_fight_that_later_healing_builds_on_cannot_be_undone(c, party):
    fight = c.start("rpg", party="Ann", **DUMMY)
    fight.play("harm Ann 3")
    fight.play("call off")
    party.change("rest meal for Ann")
    with pytest.raises(Refused, match="later change"):
        fight.undo()


def test_downtime_moves_the_calendar_and_undo_moves_it_back(c, party):
    today = c.calendar.today.ordinal
    party.change("pass 10 days")
    assert c.calendar.today.ordinal == today + 10
    party.undo()
    assert c.calendar.today.ordinal == today


def test_days_that_passed_on_the_calendar_heal_without_moving_it_again(c, party):
    party.change("rule Ann health -4")
    party.change("care Ann")
    c.calendar.advance(4)
    today = c.calendar.today
    party.change("pass 4 days with bed already")
    assert (party.standing.sheet("Ann").health, c.calendar.today) == (0, today)


def test_an_undone_character_leaves_no_key_to_clash(c):
    party = c.career("rpg")
    party.change("create Ann")
    party.change("rule Ann is dead")
    c.start("rpg", size=2)
    party.undo()
    party.undo()
    party.change("create Bo")
    assert len(party.standing.lives) == 3


def test_a_renamed_page_renames_the_sheet(c, party):
    c.page("Ann").rename("Ann the Red")
    assert party.standing.sheet("Ann the Red").key == "adventurer-1"


def test_marks_wounds_and_levels_are_in_tables_of_their_own(c, party):
    party.change("check Ann wisdom with farmer", dice=[20])
    party.change("mark farmer for Ann")
    party.change("harm Ann 12", dice=[9])
    party.change("stabilise Ann", dice=[1])
    party.change("level Bo as rogue", dice=[4])
    assert list(c.frames.rpg_wound["change"]) == ["suffered", "stabilised"]
    assert c.frames.rpg_skill_mark.query("marks > 0")["skill"].tolist() == ["Farmer"]
    assert c.frames.rpg_level.iloc[-1][["class_name", "level", "health"]].tolist() == [
        "Rogue",
        2,
        4,
    ]


def test_a_forecast_writes_nothing(c, party):
    revision = party.revision
    assert party.forecast(20, foes="insect godling").wins == 0
    assert (party.revision, len(c.matches)) == (revision, 0)
