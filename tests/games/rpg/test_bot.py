from random import Random

from campaign.engine.simulation import Trial
from campaign.games.rpg import GAME
from campaign.games.rpg.forecast import forecast


def test_the_hint_stops_bleeding_first_and_says_why(party):
    party.make("Ann")
    party.do("harm Ann 12", 20)
    advice = party.fight("Dummy speed 1").hint()
    assert str(advice.action) == "stabilise adventurer-1"
    assert "bleeding" in advice.reason


def test_a_fight_in_which_nobody_can_be_hurt_still_ends(party):
    party.make("Ann")
    party.wear("Ann", "plate")
    fight = party.fight("Rock armour 50 damage 1d2")
    fight.seat_bots("sensible")
    fight.play_bots()
    assert fight.outcome


def test_the_sensible_party_beats_a_random_one():
    wins = [
        sum("party" in result.winners for result in Trial(GAME, f"{bot},sensible").run(15, 1))
        for bot in ("sensible", "random")
    ]
    assert wins[0] >= 13 > 8 >= wins[1]


def test_a_forecast_tells_a_rat_from_a_wyrm_and_touches_no_sheet(party):
    party.make("Ann", "15 10 10 10 10")
    party.do("give sword to Ann")
    before = party.standing.model_copy(deep=True)
    easy, hard = (forecast(party, 40, foes=f) for f in ("giant rat", "wyrm"))
    assert (easy.fights, easy.wins, easy.with_a_death) == (40, 40, 0)
    assert hard.wins == 0
    assert hard.wipes == hard.with_a_death == hard.deaths_by_name["Ann"] > 30
    assert hard == forecast(party, 40, foes="wyrm")
    assert party.standing == before


def test_the_bot_plays_a_forecast_as_if_it_could_not_see_the_monsters_numbers():
    bot = GAME.bot("sensible")
    for seed in range(10):
        fight = Trial(GAME, options={"level": 3}).start(seed)
        while not fight.outcome:
            sights = (fight.position.state, fight.view(fight.to_act()[0]))
            assert len({bot.choose(sight, list, Random(0)) for sight in sights}) == 1
            fight.play_bots(1)


def test_a_forecast_with_nobody_named_draws_new_sides_for_each_fight(party):
    assert len(forecast(party, 60).deaths_by_name) > 4


def test_every_career_form_is_playable_and_its_typed_form_means_the_same(party):
    party.make("Ann", calling="sorcerer")
    party.do("create Bo class fighter")
    party.do("create Cy")
    kinds = set()
    for typed, *dice in [
        ("check Ann strength with farmer", 20),
        ("harm Ann 6", 9),
        ("care Ann",),
        ("rule Cy is dead",),
        ("give sword to Ann",),
        ("give shield to Ann",),
        ("wear shield on Ann",),
    ]:
        party.do(typed, *dice)
        for form in GAME.career.forms(party.standing, party.pack):
            kept = party.standing.model_copy(deep=True)
            assert GAME.career.parse(kept, str(form.action), party.pack) == form.action
            party.do(form.action)
            party.standing = kept
            kinds.add(type(form.action))
    assert kinds == set(GAME.career.change_types)
