"""What an export covers, and for whom."""

import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

from sqlmodel import col, select, true

from campaign.desk.journal import STORY, WITH_KEY_ROLLS, Entry
from campaign.desk.links import entries_about
from campaign.desk.page import Page
from campaign.desk.recaps import Recap
from campaign.desk.sessions import Session
from campaign.errors import Malformed, NotFound, near_miss
from campaign.limits import checked_number
from campaign.play.match import Match
from campaign.text.files import safe_file_name
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wording import listing
from db.tables.core import SessionRow
from db.tables.writing import EntryRow

if TYPE_CHECKING:
    from campaign.core import Campaign

LEVELS = {"story": STORY, "rolls": WITH_KEY_ROLLS, "moves": None}
"""The kinds of entry that each level of detail takes in."""

_OPTIONS = {"recap", "pictures", "frame", "progress", "tell"}
_ENTRIES_A_REPORT = 500


def _warn(notice: str) -> None:
    warnings.warn(notice, stacklevel=2)


@dataclass(frozen=True)
class Scope:
    """With no `sessions`, `match` or `character`, it is the whole campaign.

    `progress` is called with how much is done and how much there is, and `tell` with anything
    that the user should know. A preview sets `most`, the characters of story that it needs,
    and `ready` if it has the recap already.
    """

    campaign: "Campaign"
    audience: str = PLAYERS
    level: str = "rolls"
    sessions: tuple[int, ...] | None = None
    match: Match | None = None
    character: Page | None = None
    recap: bool = False
    pictures: bool = True
    frame: str | None = None
    progress: Callable[[int, int], None] | None = None
    tell: Callable[[str], None] = _warn
    most: int | None = None
    ready: Recap | None = None
    _last_match: dict[int, Match] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        campaign: "Campaign",
        audience: str = PLAYERS,
        *,
        level: str = "rolls",
        session: Session | int | str | tuple[int, int] | range | None = None,
        match: Match | int | None = None,
        character: Page | str | None = None,
        **options: Any,
    ) -> "Scope":
        """`session` is a number or a range such as `3-5`; `match` a match or its id."""
        for name in options.keys() - _OPTIONS:
            hint = near_miss(name, [*_OPTIONS, "level", "session", "match", "character"])
            raise Malformed(f"An export has no option “{name}”.{hint}")
        if level not in LEVELS:
            raise Malformed(f"There is no level “{level}”. Choose {listing(LEVELS, 'or')}.")
        match = match if match is None or isinstance(match, Match) else _match(campaign, match)
        audience = _audience(campaign, audience, match)
        page = campaign.page(character) if isinstance(character, str) else character
        if page is not None and page.read(audience) is None:
            raise NotFound("That character's page is secret, so only the GM can have their story.")
        sessions = None if session is None else _sessions(campaign, session)
        return cls(campaign, audience, level, sessions, match, page, **options)

    @property
    def is_whole(self) -> bool:
        return self.sessions is None and self.is_by_session

    @property
    def is_by_session(self) -> bool:
        return self.match is None and self.character is None

    @property
    def title(self) -> str:
        """In plain text."""
        if self.match is not None:
            return self.known(self.match.title) or "A match"
        return self.known((self.character or self.campaign).name) or "A campaign"

    @property
    def span(self) -> str:
        """`Session 3` or `Sessions 3–5`; nothing if no sessions were chosen."""
        if not self.sessions:
            return ""
        first, last = self.sessions[0], self.sessions[-1]
        return f"Session {first}" if first == last else f"Sessions {first}–{last}"

    @property
    def file_stem(self) -> str:
        """The GM's and a seat's files say whose they are, so that they are not sent in error."""
        reader = {PLAYERS: "", GM: "GM only"}.get(self.audience, f"for {self.audience}")
        parts = (safe_file_name(self.title, 80), self.span, "Recap" * self.recap, reader)
        return safe_file_name(" - ".join(filter(None, parts)), 150)

    @property
    def key(self) -> str:
        """What tells this scope from others. It outlasts a renaming or a renumbering."""
        ends = (self.sessions[0], self.sessions[-1]) if self.sessions else ()
        parts = [
            *(("session", self.campaign.sessions[number]) for number in dict.fromkeys(ends)),
            ("match", self.match),
            ("character", self.character),
        ]
        return ", ".join(f"{name} {part.id}" for name, part in parts if part) or "campaign"

    def in_sessions(self, session_id: Any) -> Any:
        """An SQL condition that a column of sessions' ids is among those chosen."""
        if self.sessions is None:
            return true()
        chosen = col(SessionRow.number).between(self.sessions[0], self.sessions[-1])
        return col(session_id).in_(select(SessionRow.id).where(chosen).correlate(None))

    def session_numbers(self) -> list[int]:
        """Those of the sessions that have a public entry in the scope."""
        query = select(SessionRow.number).join(EntryRow).where(self.in_sessions(SessionRow.id))
        query = query.where(~col(EntryRow.secret), ~col(EntryRow.trashed), ~col(EntryRow.undone))
        if self.match is not None:
            query = query.where(EntryRow.match_id == self.match.id)
        if self.character is not None:
            query = query.where(entries_about(self.character.id, self.audience))
        with self.campaign.store.read() as db:
            return sorted(db.exec(query.distinct()))

    def match_with(self, match_id: int) -> Match:
        """The last one asked for is kept, since its position is slow to read and large."""
        if match_id not in self._last_match:
            self._last_match.clear()
            self._last_match[match_id] = self.campaign.matches.get(match_id)
        return self._last_match[match_id]

    def known(self, text: str) -> str:
        """A text as this audience may read it."""
        return for_audience(text, self.audience)

    def report(self, done: int, total: int) -> None:
        if self.progress is not None:
            self.progress(done, total)

    def entries(self, **narrower: Any) -> Iterator[Entry]:
        """In reading order, and as the audience may read them."""
        journal = self.campaign.journal
        chosen = {"match": self.match, "page": self.character, "kinds": LEVELS[self.level]}
        parts = [chosen | narrower | {"session": number} for number in self.sessions or (None,)]
        total = sum(journal.count(self.audience, **part) for part in parts) if self.progress else 0
        found = chain.from_iterable(journal.entries(self.audience, **part) for part in parts)
        for done, entry in enumerate(found):
            if done % _ENTRIES_A_REPORT == 0:
                self.report(done, total)
            yield entry
        self.report(total, total)


def _match(campaign: "Campaign", match_id: object) -> Match:
    return campaign.matches.get(checked_number(match_id, "A match's id", 1, 10**12))


def _audience(campaign: "Campaign", name: str, match: Match | None) -> str:
    """`gm`, `players`, or the id of a seat, which may be given by its name."""
    known = {GM: GM, PLAYERS: PLAYERS}
    for each in [] if str(name).casefold() in known else [match] if match else campaign.matches:
        known |= {word.casefold(): seat.id for seat in each.seats for word in (seat.name, seat.id)}
    if str(name).casefold() not in known:
        hint = near_miss(str(name), known) or " Choose players, gm or a seat."
        raise NotFound(f"There is no audience “{name}”.{hint}")
    return known[name.casefold()]


def _sessions(campaign: "Campaign", wanted: object) -> tuple[int, ...]:
    if isinstance(wanted, Session):
        return (wanted.number,)
    if isinstance(wanted, int):
        return (campaign.sessions[wanted].number,)
    if isinstance(wanted, tuple | list | range) and wanted:
        wanted = f"{wanted[0]}-{wanted[-1]}"
    span = re.fullmatch(r"\s*(\d{1,7})\s*(?:[-–—]\s*(\d{1,7})\s*)?", str(wanted))
    if span is None:
        raise Malformed(f"“{wanted}” is not a session. Give a number, or a range such as 3-5.")
    first, last = int(span[1]), int(span[2] or span[1])
    number = col(SessionRow.number)
    with campaign.store.read() as db:
        numbers = tuple(db.exec(select(number).where(number.between(first, last)).order_by(number)))
    if not numbers:
        raise NotFound(f"There is no session {str(wanted).strip()}.")
    return numbers
