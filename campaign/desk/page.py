"""One page: a character, a place, a piece of lore."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import col, delete, select

from campaign import upward
from campaign.desk import names, notes
from campaign.desk.indexing import reindex_page
from campaign.desk.links import Target, targets
from campaign.desk.revisions import Revision, history
from campaign.errors import NotFound, Refused, Stale
from campaign.feature import Handle, id_of
from campaign.limits import checked_name, checked_text
from campaign.text.folding import name_key
from campaign.text.secrets import GM, PLAYERS, for_audience
from campaign.text.wikilinks import target_key
from campaign.text.wording import escape
from db.base import now
from db.store import Transaction
from db.tables.writing import (
    AttachmentRow,
    LinkRow,
    PageFieldRow,
    PageNameRow,
    PageRow,
    PageTagRow,
    RelationRow,
    RevisionRow,
)


@dataclass(frozen=True)
class Detail:
    """An alias, a tag, or a field with its `value`."""

    name: str
    value: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Relation:
    """This page is the `label` of `other`; or, if `inward`, `other` is the `label` of this."""

    id: int
    label: str
    other: Target
    inward: bool
    secret: bool


@dataclass(frozen=True)
class PageText:
    """A page as one audience may read it."""

    id: int
    name: str
    kind: str
    folder: str
    body: str = field(repr=False)
    aliases: tuple[Detail, ...]
    tags: tuple[Detail, ...]
    fields: tuple[Detail, ...]
    relations: tuple[Relation, ...]
    portrait: str | None
    secret: bool
    revision: int


class Page(Handle[PageRow], upward.Displayed):
    """Its properties are the GM's own. `read` and its display give the players' version."""

    _table = PageRow
    _noun = "page"

    @property
    def name(self) -> str:
        return self._row().name

    @property
    def kind(self) -> str:
        return self._row().kind

    @property
    def folder(self) -> str:
        """Where an imported note stood. It tells pages of one name apart."""
        return self._row().folder

    @property
    def body(self) -> str:
        return self._row().body

    @property
    def secret(self) -> bool:
        return self._row().secret

    @property
    def trashed(self) -> bool:
        return self._row().trashed

    @property
    def revision(self) -> int:
        return self._row().revision

    @property
    def aliases(self) -> list[str]:
        return [alias.name for alias in self._whole().aliases]

    @property
    def tags(self) -> list[str]:
        return [tag.name for tag in self._whole().tags]

    @property
    def fields(self) -> dict[str, str]:
        return {each.name: each.value for each in self._whole().fields}

    @property
    def revisions(self) -> list[Revision]:
        with self._store.read() as db:
            return history(db, page_id=self.id)

    def read(self, audience: str = PLAYERS) -> PageText | None:
        """None if the page is secret from that audience."""
        with self._store.read() as db:
            row = self._row(db)
            name = row.name if audience == GM else names.public_name(row)
            if not name:
                return None
            mine = {"page_id": self.id}
            aliases = db.exec(select(PageNameRow).filter_by(**mine, role="alias"))
            tags = db.exec(select(PageTagRow).filter_by(**mine))
            fields = db.exec(select(PageFieldRow).filter_by(**mine).order_by(col(PageFieldRow.id)))
            portrait = select(AttachmentRow.name).filter_by(id=row.portrait_id)
            return PageText(
                id=row.id,
                name=name,
                kind=row.kind,
                folder=row.folder,
                body=for_audience(row.body, audience),
                aliases=_shown([Detail(a.name, "", a.secret) for a in aliases], audience),
                tags=_shown([Detail(t.tag, "", t.secret) for t in tags], audience),
                fields=_shown([Detail(f.name, f.value, f.secret) for f in fields], audience),
                relations=self._relations(db, audience),
                portrait=db.exec(
                    portrait if audience == GM else portrait.filter_by(secret=False)
                ).first(),
                secret=row.secret,
                revision=row.revision,
            )

    def backlinks(self, audience: str = PLAYERS) -> list[Target]:
        """The pages that link here."""
        return self._campaign.links.pages_linking_to(self.id, audience)

    def appears_in(self, audience: str = PLAYERS) -> list[int]:
        """The numbers of the sessions that mention it."""
        return [number for _, number, _ in self._campaign.links.appearances(audience, self.id)]

    def edit(
        self,
        body: str | None = None,
        *,
        kind: str | None = None,
        secret: bool | None = None,
        revision: int | None = None,
    ) -> "Page":
        """Change what is given. A body that meets a newer `revision` is kept as a conflict."""
        body = None if body is None else checked_text(body, "The page")
        with self._store.write() as db:
            row = self._row(db)
            is_stale = revision not in (None, row.revision) and body != row.body
            if is_stale and body is not None:
                db.add(RevisionRow(page_id=self.id, text=body, conflict=True))
            elif not is_stale:
                if body is not None and body != row.body:
                    if row.body:
                        db.add(RevisionRow(page_id=self.id, text=row.body))
                    row.body = body
                row.kind = row.kind if kind is None else checked_kind(kind)
                if secret is not None:
                    notes.set_secret(self._campaign, row, bool(secret))
                row.revision = db.revision
                self._changed(db)
                self._campaign.tables.add_from_page(self)
        if is_stale:
            raise Stale(
                "This page was changed elsewhere meanwhile. Both texts are kept in its history."
            )
        return self

    def restore_revision(self, earlier: Revision | int) -> "Page":
        """Bring an earlier text back. The present one joins the history."""
        with self._store.write():
            for each in self.revisions:
                if each.id == id_of(earlier):
                    return self.edit(each.text)
        raise NotFound("This page has no such revision.")

    def rename(self, name: str, *, revision: int | None = None) -> "Page":
        """Every link that reached the page still does, and its old name finds it too."""
        name = checked_name(name, "A page's name")
        with self._store.write() as db:
            row = self._row(db, revision)
            check_name_is_free(db, name, row.folder, row.id)
            row.name, row.revision = name, db.revision
            names.register_title(db, row)
            self._campaign.tables.add_from_page(self)
            return self._changed(db)

    def reveal(self) -> "Page":
        """Make a secret page public, and say so in the session's log. Inline secrets stay."""
        with self._store.write() as db:
            if self._row(db).secret:
                self.edit(secret=False)
                notes.log(self._campaign, self._row(db), f"Revealed: {self.link()}.")
        return self

    def link(self) -> str:
        """Markdown that links here, or just the name if it has characters that a link cannot."""
        row = self._row()
        name = for_audience(row.name, PLAYERS) or row.name
        if any(mark in name for mark in "[]|#"):
            return escape(name)
        return (
            f"[[{name}]]" if self._campaign.pages.get(name) == self else f"[[{row.folder}/{name}]]"
        )

    def trash(self, trashed: bool = True) -> "Page":
        with self._store.write() as db:
            row = self._row(db)
            if not trashed:
                check_name_is_free(db, row.name, row.folder, row.id)
            row.trashed, row.revision = trashed, db.revision
            if not trashed:
                names.register_title(db, row)
            return self._changed(db)

    def restore(self) -> "Page":
        """Take the page out of the trash."""
        return self.trash(False)

    def add_alias(self, alias: str, *, secret: bool = False) -> "Page":
        """A secret alias works in links, but leads players nowhere."""
        alias = checked_name(alias, "An alias")
        key, is_hidden = target_key(alias), secret or for_audience(alias, PLAYERS) != alias
        with self._store.write() as db:
            same: dict[str, Any] = {"page_id": self.id, "key": key, "role": "alias"}
            db.exec(delete(PageNameRow).filter_by(**same))
            db.add(PageNameRow(**same, name=alias, secret=is_hidden))
            names.adopt_links(db, [key])
            return self._changed(db)

    def remove_alias(self, alias: str) -> "Page":
        key = target_key(alias)
        with self._store.write() as db:
            db.exec(delete(PageNameRow).filter_by(page_id=self.id, key=key, role="alias"))
            for link in db.exec(select(LinkRow).filter_by(target_id=self.id, key=key)).all():
                link.target_id = None
            names.adopt_links(db, [key])
            return self._changed(db)

    def tag(self, *tags: str, secret: bool = False) -> "Page":
        with self._store.write() as db:
            self.untag(*tags)
            tidy = dict.fromkeys(map(checked_tag, tags))
            db.add_all(PageTagRow(page_id=self.id, tag=tag, secret=secret) for tag in tidy)
            return self._changed(db)

    def untag(self, *tags: str) -> "Page":
        with self._store.write() as db:
            named = col(PageTagRow.tag).in_([checked_tag(tag) for tag in tags])
            db.exec(delete(PageTagRow).filter_by(page_id=self.id).where(named))
            return self._changed(db)

    def set_field(self, name: str, value: object, *, secret: bool = False) -> "Page":
        """Set a custom field. A value of None removes it."""
        name = checked_name(name, "A field's name")
        with self._store.write() as db:
            row = db.exec(select(PageFieldRow).filter_by(page_id=self.id, name=name)).first()
            if value is not None:
                row = row or PageFieldRow(page_id=self.id, name=name, value="")
                row.value, row.secret = checked_text(str(value), "A field"), secret
                db.add(row)
            elif row:
                db.delete(row)
            return self._changed(db)

    def relate(self, label: str, other: "Page | str", *, secret: bool = False) -> "Page":
        """Record that this page is the `label` of another: `blab.relate("spy for", "Duke")`."""
        label = checked_name(label, "A relation")
        with self._store.write() as db:
            other = self._campaign.pages[other] if isinstance(other, str) else other
            if other == self:
                raise Refused("A page cannot be related to itself.")
            same: dict[str, Any] = {"page_id": self.id, "other_id": other.id, "label": label}
            db.exec(delete(RelationRow).filter_by(**same))
            db.add(RelationRow(**same, secret=secret))
        return self

    def unrelate(self, relation: Relation | int) -> "Page":
        with self._store.write() as db:
            db.exec(delete(RelationRow).filter_by(id=id_of(relation)))
        return self

    def set_portrait(self, picture: object) -> "Page":
        """Use an attachment, or the picture at a path. None takes the portrait away."""
        with self._store.write() as db:
            found = None if picture is None else self._campaign.attachments.take(picture)
            self._row(db).portrait_id = id_of(found)
        return self

    def __repr__(self) -> str:
        name = names.public_name(self._row())
        return f"<Page {name!r}>" if name else "<A secret page>"

    def _whole(self) -> PageText:
        whole = self.read(GM)
        assert whole is not None
        return whole

    def _changed(self, db: Transaction) -> "Page":
        row = self._row(db)
        row.updated_at = now()
        reindex_page(db, row)
        return self

    def _relations(self, db: Transaction, audience: str) -> tuple[Relation, ...]:
        touching = (col(RelationRow.page_id) == self.id) | (col(RelationRow.other_id) == self.id)
        rows = db.exec(select(RelationRow).where(touching).order_by(col(RelationRow.id))).all()
        others = {row.id: row.other_id if row.page_id == self.id else row.page_id for row in rows}
        known = targets(db, list(others.values()), audience)
        return tuple(
            Relation(row.id, label, known[others[row.id]], row.page_id != self.id, row.secret)
            for row in rows
            if others[row.id] in known
            and (audience == GM or not row.secret)
            and (label := for_audience(row.label, audience))
        )


def _shown(details: Sequence[Detail], audience: str) -> tuple[Detail, ...]:
    if audience == GM:
        return tuple(details)
    public = (
        (d, Detail(for_audience(d.name, audience), for_audience(d.value, audience)))
        for d in details
        if not d.secret
    )
    return tuple(cut for whole, cut in public if cut.name and (cut.value or not whole.value))


def checked_kind(kind: str) -> str:
    return checked_name(for_audience(str(kind), PLAYERS), "A page's kind").lower()


def checked_tag(tag: str) -> str:
    return name_key(checked_name(str(tag).lstrip("# "), "A tag"))


def check_name_is_free(db: Transaction, name: str, folder: str, owner: int | None = None) -> None:
    holders = (
        select(PageRow.id)
        .filter_by(folder=folder, trashed=False)
        .join(PageNameRow)
        .where(PageNameRow.key == target_key(name), PageNameRow.role == "title")
    )
    if any(holder != owner for holder in db.exec(holders)):
        raise Refused(f"There is already a page called “{name}”.")
