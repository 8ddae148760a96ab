import pytest

from campaign.errors import Refused


@pytest.fixture
def ann(party):
    """12 health, on a d12."""
    return party.make("Ann")


def test_each_comfort_heals_a_hit_die_once_a_day(party, ann):
    party.do("rule Ann health 0")
    party.do("rest meal", 2)
    party.do("rest company for Ann", 3)
    with pytest.raises(Refused, match="has had a good meal today"):
        party.do("rest meal")
    party.do("pass 1 day with meal bed", 1)
    assert ann.health == 6
    party.do("rest meal", 12)
    assert ann.health == 12


def test_rest_does_not_heal_from_below_0(party, ann):
    party.do("rule Ann health -1")
    with pytest.raises(Refused, match="only an expert"):
        party.do("rest bed")
    party.do("pass 30 days with meal bed company")
    assert (ann.health, party.days) == (-1, 30)


def test_health_minus_4_under_care_is_0_after_four_days(party, ann):
    party.do("rule Ann health -4")
    party.do("care Ann")
    party.do("pass 3 days with meal bed")
    assert ann.health == -1
    party.do("pass 1 day with meal bed")
    assert (ann.health, ann.care) == (0, None)


def test_then_one_curable_wound_goes_every_d6_weeks(party, ann):
    for wound in ("mangled", "enucleated", "concussed"):
        party.do(f"rule Ann suffers {wound}")
    party.do("rule Ann health -2")
    party.do("care Ann by Mother Gall for 5")
    party.do("pass 15 days", 2)
    assert len(ann.wounds) == 3
    party.do("pass 1 day", 1)
    assert [wound.name for wound in ann.wounds] == ["Enucleated", "Concussed"]
    party.do("pass 6 days")
    assert len(ann.wounds) == 2
    party.do("pass 400 days")
    assert ([wound.name for wound in ann.wounds], ann.care) == (["Enucleated"], None)
    assert "left the care of Mother Gall, mended but enucleated for life" in party.text
    with pytest.raises(Refused, match="nothing that an expert could mend"):
        party.do("care Ann")


def test_one_long_stay_counts_its_days_like_many_short_ones(party, ann):
    party.do("harm Ann 15", 12)
    party.do("bleed Ann", 20)
    party.do("care Ann")
    party.do("pass 60 days", 2, 3)
    assert "After 18 days, Ann was healed of **Mangled**" in party.text
    assert "After 39 days, Ann was healed of **Finger-crushed**" in party.text


def test_wounds_do_not_heal_without_an_expert(party, ann):
    party.do("rule Ann suffers mangled")
    party.do("rule Ann is stable")
    party.do("pass 365 days with meal bed company")
    assert len(ann.wounds) == 1


def test_leaving_care_loses_the_weeks_spent(party, ann):
    party.do("rule Ann suffers mangled")
    party.do("care Ann", 1)
    party.do("pass 6 days")
    party.do("discharge Ann")
    party.do("care Ann", 1)
    party.do("pass 6 days")
    assert ann.care.days_left == 1


def test_time_waits_for_the_bleeding_to_stop(party, ann):
    party.do("harm Ann 12", 20)
    with pytest.raises(Refused, match="Ann would bleed to death"):
        party.do("pass 1 day")


def test_a_paused_fight_stands_outside_the_calendar(party, ann):
    party.do("rule Ann health 1")
    party.fight("goblin")
    party.do("pass 7 days with meal")
    assert ann.health == 1


def test_days_spent_on_a_wound_that_is_lifted_do_not_count_for_the_next(party, ann):
    party.do("harm Ann 15", 12)
    party.do("bleed Ann", 20)
    party.do("care Ann")
    party.do("pass 17 days", 2)
    party.do("rule Ann loses mangled")
    party.do("pass 1 day", 3)
    assert ([wound.name for wound in ann.wounds], ann.care.days_left) == (["Finger-crushed"], 20)
