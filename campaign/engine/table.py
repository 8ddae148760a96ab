"""The table: the rules' only contact with the outside."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from campaign.engine.actions import ROLL_FOR_ME, Option, Question
from campaign.engine.models import Frozen
from campaign.engine.records import Audience, Event, Record, Roll, Told
from campaign.errors import Malformed, Refused
from campaign.text.secrets import GM
from campaign.text.wording import count as counted

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


class Draw(Frozen):
    """One thing that came from outside the rules. A tape of these lets an action run again."""

    type: Literal["choice", "dice", "shuffle", "generator", "fetch"]
    about: str
    value: Any = None
    typed: bool = False


class Suspended(Exception):
    """The action cannot go on until a person answers."""

    def __init__(self, question: Question) -> None:
        self.question = question


class TapeMismatch(Exception):
    """The rules no longer ask what the tape answers."""


def about(question: Question) -> str:
    """What must stay the same for a taped answer to hold."""
    if question.dice:
        return "{}d{}".format(*question.dice)
    return "|".join([question.seat, question.topic, *(o.value for o in question.options)])


def typed_dice(text: str | None) -> list[int]:
    words = re.findall(r"[^\s,+]+", text or "")
    if not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        raise Malformed("Type the number on each die, with spaces between.")
    return [int(word) for word in words]


def check_dice(dice: Sequence[int], count: int, sides: int) -> tuple[int, ...]:
    """Dice that someone typed in, if real dice could have shown them."""
    if len(dice) != count:
        wanted = counted(count, "number")
        raise Malformed(f"The roll is {count}d{sides}, so it takes {wanted}, not {len(dice)}.")
    for die in dice:
        if not isinstance(die, int) or not 1 <= die <= sides:
            raise Malformed(f"A d{sides} cannot show {die}.")
    return tuple(dice)


class Table:
    """Serves one action. Chance comes from the seed and a counter, so it can be repeated.

    `dice` are real dice typed in ahead of the rolls. `rolls_by_hand` tells which seats are
    asked for theirs, `answer` replies for the seats that bots hold, and `supply` serves `fetch`.
    """

    def __init__(
        self,
        seed: int,
        counter: int = 0,
        *,
        tape: Sequence[Draw] = (),
        dice: Sequence[int] = (),
        rolls_by_hand: Callable[[str], bool] = lambda seat: False,
        answer: Callable[[Question], str | None] = lambda question: None,
        supply: Callable[[str], BaseModel] | None = None,
    ) -> None:
        self._seed = seed
        self._read = 0
        self._rolls_by_hand = rolls_by_hand
        self._answer = answer
        self._supply = supply
        self.counter = counter
        self.tape = list(tape)
        self.unused_dice = list(dice)
        self.told: list[Told] = []
        self.rolls: list[Roll] = []
        self.records: list[Record] = []
        self.turn_ended = False

    def roll(
        self, count: int, sides: int, label: str, seat: str = GM, *, secret: bool = False
    ) -> tuple[int, ...]:
        """Roll dice for a seat, or for the GM. `label` says what for, in plain words."""
        if count <= 0:
            return ()
        self.counter, seat = self.counter + 1, seat or GM
        draw = self._taped("dice", f"{count}d{sides}")
        if draw is None:
            draw = self._record(self._real_dice(count, sides, label, seat))
        if draw.value is None:
            chance = self._chance()
            draw = Draw(
                type="dice",
                about=draw.about,
                value=[chance.randint(1, sides) for _ in range(count)],
            )
            self.tape[self._read - 1] = draw
        dice = tuple(draw.value)
        self.rolls.append(
            Roll(label=label, sides=sides, dice=dice, seat=seat, typed=draw.typed, secret=secret)
        )
        return dice

    def shuffle(self, items: Sequence[T]) -> list[T]:
        """A new list of the items, in a random order."""
        self.counter += 1
        size = len(items)
        draw = self._taped("shuffle", str(size)) or self._record(
            Draw(type="shuffle", about=str(size), value=self._chance().sample(range(size), size))
        )
        return [items[index] for index in draw.value]

    def generator(self) -> Random:
        """A generator for chance that nobody would roll by hand, such as making a map."""
        self.counter += 1
        draw = self._taped("generator", "") or self._record(
            Draw(type="generator", about="", value=self._chance().getrandbits(52))
        )
        return Random(draw.value)

    def ask(self, seat: str, question: Question) -> str:
        """The value of the option that the seat picks. A lone option is taken unasked."""
        if len(question.options) == 1:
            return question.options[0].value
        question = question.model_copy(update={"seat": seat})
        draw = self._taped("choice", about(question))
        if draw is None:
            value = self._answer(question)
            if value is None:
                raise Suspended(question)
            draw = self._record(Draw(type="choice", about=about(question), value=value))
        return str(draw.value)

    def fetch(self, name: str, model: type[M]) -> M:
        """Something from the career that joins in mid-match, such as a character's sheet."""
        draw = self._taped("fetch", name)
        if draw is None:
            if self._supply is None:
                raise Refused(f"{name} cannot be brought into this match.")
            value = self._supply(name).model_dump(mode="json")
            draw = self._record(Draw(type="fetch", about=name, value=value))
        return model.model_validate(draw.value)

    def tell(self, event: Event, audience: Audience = None) -> None:
        self.told.append(Told(event, audience))

    def award(self, record: Record) -> None:
        """Keep a piece of progression or a ledger line, if the action completes."""
        self.records.append(record)

    def end_turn(self) -> None:
        """Mark this action as a turn's end: its snapshot is kept for good."""
        self.turn_ended = True

    @property
    def has_unread_tape(self) -> bool:
        return self._read < len(self.tape)

    def _chance(self) -> Random:
        return Random(f"{self._seed}/{self.counter}")

    def _taped(self, kind: str, subject: str) -> Draw | None:
        if not self.has_unread_tape:
            return None
        draw = self.tape[self._read]
        if (draw.type, draw.about) != (kind, subject):
            raise TapeMismatch
        self._read += 1
        return draw

    def _record(self, draw: Draw) -> Draw:
        self.tape.append(draw)
        self._read += 1
        return draw

    def _real_dice(self, count: int, sides: int, label: str, seat: str) -> Draw:
        """The dice that were typed in, or a draw with no value if the table is to roll."""
        expression = f"{count}d{sides}"
        if self.unused_dice:
            dice = check_dice(self.unused_dice[:count], count, sides)
            del self.unused_dice[:count]
            return Draw(type="dice", about=expression, value=list(dice), typed=True)
        if self._rolls_by_hand(seat):
            raise Suspended(
                Question(
                    topic="dice",
                    text=f"{label}: roll {expression}. What does it show?",
                    options=(Option(value=ROLL_FOR_ME, label="Roll for me"),),
                    seat=seat,
                    type="dice",
                    dice=(count, sides),
                )
            )
        return Draw(type="dice", about=expression)
