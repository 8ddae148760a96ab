"""Where links lead, and what links here, as each audience may know it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import and_
from sqlmodel import col, func, select

from campaign.desk.names import bare_key, public_name, resolve, rows_by_id
from campaign.feature import Feature
from campaign.text import wikilinks
from campaign.text.secrets import GM, PLAYERS, for_players
from db import direct, files
from db.store import Transaction
from db.tables.core import SessionRow
from db.tables.play import CastRow, CharacterRow, ProgressRow
from db.tables.writing import EntryRow, LinkRow, PageNameRow, PageRow


@dataclass(frozen=True)
class Target:
    """A page that the audience may know of, under the name that they know."""

    id: int
    name: str
    kind: str


Targets = Mapping[str, Target]
"""A text's links by their keys. One that is missing, or secret from the audience, is absent."""


class Links(Feature):
    """For players, a link leads only to a public page, and only by one of its public names."""

    def of_entries(self, ids: Sequence[int], audience: str = PLAYERS) -> Mapping[int, Targets]:
        return self._of("entry_id", ids, audience)

    def of_pages(self, ids: Sequence[int], audience: str = PLAYERS) -> Mapping[int, Targets]:
        return self._of("page_id", ids, audience)

    def of_text(self, text: str, audience: str = PLAYERS) -> Targets:
        """For a text that is not stored, such as a preview."""
        keys = list({link.key for link, _, _ in wikilinks.find(text) if link.target})
        with self._store.read() as db:
            reached = resolve(db, keys)
            pages = targets(db, list(set(reached.values())), audience)
            if audience != GM:
                names = select(PageNameRow.key, PageNameRow.page_id).filter_by(secret=False)
                public = set(db.exec(names.where(col(PageNameRow.page_id).in_(pages))))
                reached = {key: to for key, to in reached.items() if (bare_key(key), to) in public}
        return {key: pages[to] for key, to in reached.items() if to in pages}

    def pages_linking_to(self, page_id: int, audience: str = PLAYERS) -> list[Target]:
        with self._store.read() as db:
            sources = select(LinkRow.page_id).where(*reaching(audience, page_id))
            pages = db.exec(select(PageRow).where(col(PageRow.id).in_(sources))).all()
        found = [target(page, audience) for page in pages if page.id != page_id]
        return sorted((each for each in found if each), key=lambda each: each.name.casefold())

    def appearances(
        self, audience: str = PLAYERS, page_id: int | None = None
    ) -> list[tuple[int, int, int]]:
        """(page id, session number, mentions), for the pages that the audience may know of."""
        shown = [~col(EntryRow.trashed), ~col(EntryRow.undone)]
        if audience != GM:
            shown.append(~col(EntryRow.secret))
        counts: dict[tuple[int, int], int] = defaultdict(int)
        with self._store.read() as db:
            linked = (
                select(LinkRow.target_id, SessionRow.number, func.count())
                .join(EntryRow, col(EntryRow.id) == LinkRow.entry_id)
                .where(*reaching(audience, page_id))
            )
            spoken = select(EntryRow.speaker_id, SessionRow.number, func.count())
            spoken = spoken.where(*unmasked(audience))
            played = (
                select(
                    CharacterRow.page_id,
                    SessionRow.number,
                    func.count(col(CastRow.match_id).distinct()),
                )
                .join(CastRow)
                .join(EntryRow, col(EntryRow.match_id) == CastRow.match_id)
            )
            sources: list[tuple[Any, Any]] = [
                (linked, col(LinkRow.target_id)),
                (spoken, col(EntryRow.speaker_id)),
                (played, col(CharacterRow.page_id)),
            ]
            for query, page in sources:
                known = select(PageRow.id).where(~col(PageRow.trashed))
                known = known if audience == GM else known.where(~col(PageRow.secret))
                query = query.join(SessionRow, col(SessionRow.id) == EntryRow.session_id)
                query = query.where(
                    *shown, page.in_(known.filter_by(id=page_id) if page_id else known)
                )
                for found, number, mentions in db.exec(query.group_by(page, SessionRow.number)):
                    counts[found, number] += mentions
        return [(*place, mentions) for place, mentions in sorted(counts.items())]

    def unresolved(self) -> dict[str, int]:
        """For the GM: the names that links use and no page has, with how many texts use each."""
        with self._store.read() as db:
            missing = (
                select(func.min(LinkRow.typed), func.count())
                .where(col(LinkRow.target_id).is_(None))
                .group_by(col(LinkRow.key))
                .order_by(func.count().desc())
            )
            return dict(db.exec(missing).all())

    def _of(self, source: str, ids: Sequence[int], audience: str) -> Mapping[int, Targets]:
        found: dict[int, dict[str, Target]] = defaultdict(dict)
        query = _links_from(source, GM if audience == GM else PLAYERS)
        with self._store.read() as db:
            rows = query(db, ids=direct.listed(ids))
        for owner, key, *page in rows:
            if known := target(_Page(*page), audience):
                found[owner][key] = known
        return found


@cache
def _links_from(source: str, audience: str) -> direct.Prepared:
    """Built once, since a panel asks at each click and building costs more than running."""
    owner = getattr(LinkRow, source)
    columns: Any = owner, LinkRow.key, *(getattr(PageRow, name) for name in _Page._fields)
    query = select(*columns).join(PageRow, col(PageRow.id) == LinkRow.target_id)
    return direct.prepared(query.where(direct.among(owner, "ids"), *reaching(audience, None)))


class _Page(NamedTuple):
    id: int
    name: str
    kind: str
    secret: bool
    trashed: bool


def target(page: Any, audience: str) -> Target | None:
    name = page.name if audience == GM and not page.trashed else public_name(page)
    return Target(page.id, name, page.kind) if name else None


def targets(db: Transaction, ids: Sequence[int], audience: str) -> dict[int, Target]:
    """Of these pages, the ones that the audience may know of."""
    rows = rows_by_id(db, f"SELECT {', '.join(_Page._fields)} FROM page", ids)
    return {row[0]: known for row in rows if (known := target(_Page(*row), audience))}


def entries_about(page_id: int, audience: str) -> Any:
    """An SQL condition on entries: they link to the page, or its character speaks or plays."""
    sources = select(LinkRow.entry_id).where(*reaching(audience, page_id))
    played = select(CastRow.match_id).join(CharacterRow).filter_by(page_id=page_id)
    changed = select(ProgressRow.step_id).join(CharacterRow).filter_by(page_id=page_id)
    return (
        col(EntryRow.id).in_(sources)
        | col(EntryRow.step_id).in_(changed)
        | and_(col(EntryRow.speaker_id) == page_id, *unmasked(audience))
        | col(EntryRow.match_id).in_(played)
    )


def unmasked(audience: str) -> list[Any]:
    """Conditions on the entries whose speaker the audience can tie to a page."""
    by_public_name = select(PageNameRow.id).where(
        PageNameRow.page_id == EntryRow.speaker_id,
        ~col(PageNameRow.secret),
        PageNameRow.key == func.public_key(func.coalesce(EntryRow.speaker, "")),
    )
    return [] if audience == GM else [by_public_name.correlate(EntryRow).exists()]


files.SQL_FUNCTIONS["public_key"] = lambda name: wikilinks.target_key(for_players(name))


def reaching(audience: str, page_id: int | None) -> list[Any]:
    """Conditions on the links that the audience can follow, to one page or to any."""
    conditions: list[Any] = [] if page_id is None else [LinkRow.target_id == page_id]
    if audience != GM:
        by_public_name = select(PageNameRow.id).where(
            PageNameRow.page_id == LinkRow.target_id,
            ~col(PageNameRow.secret),
            func.ltrim(LinkRow.key, "./") == func.ltrim(PageNameRow.key, "./"),
        )
        conditions += [~col(LinkRow.secret), by_public_name.correlate(LinkRow).exists()]
    return conditions
