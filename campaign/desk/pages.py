"""A campaign's pages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlmodel import col, func, select

from campaign.desk import names
from campaign.desk.imports import ONLY_LEADS_TO_A_SESSION
from campaign.desk.links import Target, target
from campaign.desk.page import Page, check_name_is_free, checked_kind, checked_tag
from campaign.errors import NotFound, near_miss
from campaign.feature import Feature
from campaign.limits import checked_name
from campaign.text.folding import fold_letters
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wikilinks import target_key
from db.tables.writing import PageNameRow, PageRow, PageTagRow

KINDS = ("character", "npc", "place", "faction", "item", "lore")
"""The kinds that are offered. Any other word is a kind too."""


class Pages(Feature):
    """`pages["Blab"]` is the page that `[[Blab]]` would reach."""

    def add(
        self,
        name: str,
        kind: str = "lore",
        body: str = "",
        *,
        secret: bool = False,
        key: str | None = None,
        folder: str = "",
        aliases: Sequence[str] = (),
        tags: Sequence[str] = (),
        fields: Mapping[str, object] | None = None,
    ) -> Page:
        """Make a page or, given a `key` that one has, bring that one up to date."""
        name = checked_name(name, "A page's name")
        with self._store.write() as db:
            row = db.exec(select(PageRow).filter_by(key=key)).first() if key is not None else None
            if row is None:
                check_name_is_free(db, name, folder)
                row = PageRow(name=name, kind=checked_kind(kind), key=key, folder=folder)
                db.add(row)
                db.flush()
                names.register_title(db, row)
            page = Page(self._campaign, row.id)
            # A cell that is run again must not take back a rename made since.
            had = select(PageNameRow.id).filter_by(page_id=row.id, key=target_key(name))
            if db.exec(had).first() is None:
                page.rename(name)
            page.edit(body, kind=kind, secret=secret)
            for alias in [aliases] if isinstance(aliases, str) else aliases:
                page.add_alias(alias)
            if tags:
                page.tag(*([tags] if isinstance(tags, str) else tags))
            for field, value in (fields or {}).items():
                page.set_field(field, value)
        return page

    def get(self, name: str | int) -> Page | None:
        """By any of its names, or by id."""
        with self._store.read() as db:
            if isinstance(name, int):
                found = db.exec(select(PageRow.id).filter_by(id=name)).first()
            else:
                key = target_key(checked_name(name, "A page's name", required=False))
                found = names.resolve(db, [key]).get(key)
        return Page(self._campaign, found) if found else None

    def __getitem__(self, name: str | int) -> Page:
        if (page := self.get(name)) is None:
            hint = near_miss(str(name), (each.name for each in self.find(limit=5000)))
            raise NotFound(f"There is no page “{name}”.{hint}")
        return page

    def find(
        self,
        audience: str = PLAYERS,
        *,
        kind: str | None = None,
        tag: str | None = None,
        limit: int | None = 100,
        offset: int = 0,
    ) -> list[Target]:
        """The pages that the audience may know of, by name.

        One that only stands for an imported session's note is found by its kind or tag alone.
        """
        query = self._known(
            audience, PageRow.id, PageRow.name, PageRow.kind, PageRow.secret, PageRow.trashed
        )
        if not (kind or tag):
            query = query.where(~ONLY_LEADS_TO_A_SESSION)
        if kind:
            query = query.where(PageRow.kind == checked_kind(kind))
        if tag:
            tagged = select(PageTagRow.page_id).filter_by(tag=checked_tag(tag))
            tagged = tagged if audience == GM else tagged.filter_by(secret=False)
            query = query.where(col(PageRow.id).in_(tagged))
        query = query.order_by(col(PageRow.name).collate("NOCASE")).limit(limit).offset(offset)
        with self._store.read() as db:
            return [known for row in db.exec(query) if (known := target(row, audience))]

    def complete(
        self, typed: str, audience: str = PLAYERS, limit: int = 8
    ) -> list[tuple[str, str]]:
        """(name, kind) for names and aliases that hold the typed letters, best first."""
        query = self._known(audience, PageNameRow.name, PageRow.kind).join(PageNameRow)
        query = query.where(col(PageNameRow.role).in_(("title", "alias")))
        if audience != GM:
            query = query.where(~col(PageNameRow.secret))
        wanted = fold_letters(typed.strip())
        with self._store.read() as db:
            found = {(fold_letters(name), name, kind) for name, kind in db.exec(query)}
        ranked = sorted(
            (f.index(wanted), len(f), name, kind) for f, name, kind in found if wanted in f
        )
        return [(name, kind) for _, _, name, kind in ranked[:limit]]

    def kinds(self, audience: str = PLAYERS) -> dict[str, int]:
        """Each kind in use, with its number of pages."""
        query = self._known(audience, PageRow.kind, func.count()).group_by(PageRow.kind)
        with self._store.read() as db:
            return dict(db.exec(query).all())

    def tags(self, audience: str = PLAYERS) -> list[str]:
        query = self._known(audience, PageTagRow.tag).join(PageTagRow).distinct()
        if audience != GM:
            query = query.where(~col(PageTagRow.secret))
        with self._store.read() as db:
            return sorted(filter(None, (for_audience(tag, audience) for tag in db.exec(query))))

    def in_trash(self, limit: int = 100, offset: int = 0) -> list[Page]:
        query = select(PageRow.id).filter_by(trashed=True).order_by(col(PageRow.revision).desc())
        with self._store.read() as db:
            return [
                Page(self._campaign, each) for each in db.exec(query.limit(limit).offset(offset))
            ]

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Iterator[Page]:
        """Every page outside the trash, secret ones too."""
        with self._store.read() as db:
            ids = db.exec(self._known(GM, PageRow.id).order_by(PageRow.id)).all()
        return (Page(self._campaign, each) for each in ids)

    def __len__(self) -> int:
        return sum(self.kinds(GM).values())

    def _known(self, audience: str, *columns: Any) -> Any:
        query = select(*columns).select_from(PageRow).where(~col(PageRow.trashed))
        return query if audience == GM else query.where(~col(PageRow.secret))
