import pytest

from campaign.errors import Refused
from tests.games.cults.sitting import acting, pools


@pytest.mark.parametrize(("people", "fervor"), [([], 4), (["old-barnaby"], 5)])
def test_burn_your_gods(people, fervor):
    game = acting()
    for person in people:
        game.enlist(person)
    game.hand("burn-your-gods")
    game.play("play Burn your gods")
    assert [option.value for option in game.question.options] == ["4", "3", "2", "1", "0"]
    game.play("4")
    assert (game.red.pool, game.red.supplies, game.red.fervor) == (6, 6, 10 + fervor)


def test_an_action_needs_to_be_in_hand_and_paid_for():
    game = acting()
    game.hand("free-lunch")
    with pytest.raises(Refused, match="Tithe is not in your hand"):
        game.play("play tithe")
    game.set(supplies=1)
    with pytest.raises(Refused, match="It costs 2 Supplies; you have 1"):
        game.play("play free-lunch")


def test_assigned_cultists_cannot_be_assigned_again():
    game = acting()
    game.set(pool=3)
    game.hand("bake-sale", "leafleting")
    game.play("play bake-sale")
    with pytest.raises(Refused, match="It takes 2 cultists, and your pool has 1"):
        game.play("play leafleting")


@pytest.mark.parametrize(("heat", "assigned"), [(7, 2), (8, 3)])
def test_heat_makes_some_actions_dearer(heat, assigned):
    game = acting()
    game.set(heat=heat)
    game.hand("credit-card-scam")
    game.play("play credit-card-scam")
    assert game.red.pool == 8 - assigned


def test_the_elite_may_count_one_cultist_as_two_once_a_turn():
    game = acting()
    game.set(tenets=["the-elite"], pool=12)
    game.hand("trust-fund", "lie-low", "all-night-vigil", "bake-sale")
    game.play("play trust-fund", "play lie-low plain", "play all-night-vigil", "play bake-sale")
    assert [task.cultists for task in game.red.tasks] == [1, 3, 2, 2]


def test_an_ongoing_action_works_until_it_is_called_off():
    game = acting()
    game.lay("allotment", cultists=3)
    game.play("collect")
    assert game.red.supplies == 11
    with pytest.raises(Refused, match="recall all 3"):
        game.play("recall 1 from allotment")
    game.play("recall 3 from allotment")
    assert (game.red.tasks, game.red.discard, game.red.pool) == ([], ["allotment"], 11)


def test_collecting_takes_only_what_is_free():
    game = acting()
    for key in ("pharmacy", "garden-centre", "stone-circle", "bus-station"):
        game.site(key, game.red)
    game.play("collect")
    assert pools(game.red) == (12 + 2, 10, 10 + 1, 0)
    with pytest.raises(Refused, match="nothing to collect"):
        game.play("collect")


def test_a_church_rewards_a_spiritual_cultist():
    game = acting()
    game.site("country-chapel", game.red)
    game.enlist("thomas-peargreen")
    game.play("use country-chapel")
    assert game.red.fervor == 12


def test_thomas_peargreen_looks_at_two_and_keeps_one():
    game = acting()
    game.enlist("thomas-peargreen")
    first, second = game.state.significant_deck[:2]
    game.hand("talent-scout")
    game.play("play talent-scout")
    assert [option.value for option in game.question.options] == [first, second]
    game.play(second)
    assert (game.red.significant[1:], game.state.significant_deck[-1]) == ([second], first)


def test_a_card_against_a_rival_asks_which_and_takes_no_more_than_it_has():
    game = acting(seats="A, B, C")
    game.set(game.state.cults[2], supplies=2)
    game.hand("midnight-shopping")
    game.play("play midnight-shopping", "Berthold Masani")
    assert [cult.supplies for cult in game.state.cults] == [12, 10, 0]


@pytest.mark.parametrize(("die", "after"), [(3, (8, 14, 9, 0)), (2, (8, 10, 9, 1))])
def test_a_roll_picks_between_effects(die, after):
    game = acting()
    game.hand("staged-miracle")
    game.play("play staged-miracle", dice=(die,))
    assert pools(game.red) == after


def test_one_card_a_turn_can_be_swapped():
    game = acting()
    game.hand("tithe", "lie-low")
    top = game.state.decks["red"][0]
    game.play("swap tithe")
    assert (game.state.hands["red"], game.red.discard) == (["lie-low", top], ["tithe"])
    with pytest.raises(Refused, match="swapped a card this turn"):
        game.play("swap lie-low")


@pytest.mark.parametrize("typed", ["Communiqué", "Communique\u0301", "the COMMUNIQUÉ!"])
def test_a_card_is_found_however_its_name_is_typed(typed):
    game = acting(("symbion", "amy"))
    game.hand("communique")
    game.play(f"play {typed}")
    assert game.state.turn.played == ["Communiqué"]
