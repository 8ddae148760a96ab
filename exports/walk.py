"""One pass over a scope's entries, noting whom and what it meets on the way."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby, islice, pairwise
from typing import Any

from sqlmodel import col, select

from campaign.desk.entry import Entry
from campaign.desk.imports import SESSION_KIND
from campaign.desk.links import Target, Targets, reaching, unmasked
from campaign.desk.names import batches
from campaign.desk.threads import KIND as THREAD_KIND
from campaign.text.secrets import GM
from db.tables.core import SessionRow
from db.tables.writing import EntryRow, LinkRow, PageRow
from exports.scope import Scope

_BATCH = 500

Step = tuple[Entry, Targets, bool]
"""An entry, where its links lead, and whether someone's prose has taken its place."""


class Walk:
    """`pages` and `matches` gather the ids of those that the entries name, as they go by."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.pages: set[int] = set()
        self.matches: dict[int, None] = {}
        self._firsts: dict[int | None, list[tuple[Target, float]]] = defaultdict(list)
        self._speakers: dict[str, Target | None] = {}

    def steps(self, **narrower: Any) -> Iterator[Step]:
        fetched = iter(partial(self._batch, self.scope.entries(**narrower)), [])
        for batch, following in pairwise(chain(fetched, [[]])):
            narrated = {e.about_id for e, _ in chain(batch, following) if e.kind == "prose"}
            for entry, targets in batch:
                self._note(entry, targets)
                yield entry, targets, entry.kind == "story" and entry.id in narrated

    def first_met(self, session: int | None = None) -> list[Target]:
        """Whom the campaign's journal names for the first time: in one session, or in any.

        Each is given once, and then forgotten.
        """
        scope, met = self.scope, []
        for number in list(self._firsts) if session is None else [session]:
            # Whole sessions were walked through, so only earlier ones need looking at.
            noted = self._firsts.pop(number, ())
            places = groupby(noted, lambda at: None if scope.is_by_session else at[1])
            for position, firsts in places if number is not None else ():
                pages = [page for page, _ in firsts if page.kind not in (THREAD_KIND, SESSION_KIND)]
                old = () if scope.is_whole else self._met_before(pages, number or 0, position)
                met += [page for page in pages if page.id not in old]
        return [page for page in met if not (scope.character and page.id == scope.character.id)]

    def _batch(self, entries: Iterator[Entry]) -> list[tuple[Entry, Targets]]:
        with self.scope.campaign.store.read():
            batch = list(islice(entries, _BATCH))
            linked = [entry.id for entry in batch if "[" in entry.text and entry.is_written]
            links = self.scope.campaign.links.of_entries(linked, self.scope.audience)
        return [(entry, links.get(entry.id, {})) for entry in batch]

    def _note(self, entry: Entry, targets: Targets) -> None:
        if entry.match_id is not None:
            self.matches[entry.match_id] = None
        if not (targets or entry.speaker):
            return
        speaker = self._speaker(entry.speaker) if entry.speaker else None
        for page in (*targets.values(), speaker):
            if page is not None and page.id not in self.pages:
                self.pages.add(page.id)
                self._firsts[entry.session].append((page, entry.position))

    def _speaker(self, name: str) -> Target | None:
        if name not in self._speakers:
            found = self.scope.campaign.links.of_text(f"[[{name}]]", self.scope.audience)
            self._speakers[name] = next(iter(found.values()), None)
        return self._speakers[name]

    def _met_before(self, pages: list[Target], session: int, position: float | None) -> set[int]:
        """One earlier mention settles it, so this does not slow as the campaign grows."""
        number, audience = col(SessionRow.number), self.scope.audience
        is_earlier = number < session
        if position is not None:
            is_earlier |= (number == session) & (col(EntryRow.position) < position)
        shown = [~col(EntryRow.trashed), ~col(EntryRow.undone)]
        shown += [~col(EntryRow.secret)] * (audience != GM)
        earlier = select(EntryRow.id).join(SessionRow).where(is_earlier, *shown)
        linked = earlier.join(LinkRow).where(LinkRow.target_id == PageRow.id)
        spoken = earlier.where(EntryRow.speaker_id == PageRow.id, *unmasked(audience))
        known = select(PageRow.id).where(
            linked.where(*reaching(audience, None)).exists() | spoken.exists()
        )
        with self.scope.campaign.store.read() as db:
            ids = batches([page.id for page in pages])
            return {n for some in ids for n in db.exec(known.where(col(PageRow.id).in_(some)))}
