"""Pages as the back of a journal shows them. They are read in bulk: there may be thousands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlmodel import col, select

from campaign.desk.imports import IN_THE_JOURNAL
from campaign.desk.links import Target, Targets, targets
from campaign.desk.pages import KINDS
from campaign.text.secrets import GM
from campaign.text.wording import capital, escape, listing
from db.store import Transaction
from db.tables.writing import AttachmentRow, PageFieldRow, PageNameRow, PageRow, RelationRow
from exports.scope import Scope

_BATCH = 200


@dataclass(frozen=True)
class Article:
    """`details` are lines of Markdown, and `portrait` the name of a picture."""

    page: Target
    body: str
    details: Sequence[str]
    portrait: str | None
    secret: bool
    targets: Targets


def kind_name(kind: str) -> str:
    return "NPC" if kind == "npc" else escape(capital(kind))


def in_order(pages: Iterable[Target]) -> list[Target]:
    """People first, and by name within each kind."""
    return sorted(pages, key=lambda page: (_rank(page.kind), page.name.casefold()))


def every_page(scope: Scope) -> Iterator[Target]:
    """In order, and read a kind at a time."""
    pages = scope.campaign.pages
    for kind in sorted(pages.kinds(scope.audience), key=_rank):
        yield from in_order(pages.find(scope.audience, kind=kind, limit=None))


def _rank(kind: str) -> tuple[int, str]:
    return KINDS.index(kind) if kind in KINDS else len(KINDS), kind


def articles(scope: Scope, pages: Iterable[Target]) -> Iterator[Article]:
    """Of pages that the audience is already known to have. A session's note is in the story."""
    waiting = iter(pages)
    while some := list(islice(waiting, _BATCH)):
        ids = [page.id for page in some]
        shown = _public(scope, AttachmentRow, col(AttachmentRow.id) == PageRow.portrait_id)
        query = select(PageRow.id, PageRow.body, PageRow.secret, AttachmentRow.name)
        query = query.outerjoin(AttachmentRow, shown).where(col(PageRow.id).in_(ids))
        with scope.campaign.store.read() as db:
            rows = {page_id: rest for page_id, *rest in db.exec(query).all()}
            details = _details(scope, db, ids)
            links = scope.campaign.links.of_pages(ids, scope.audience)
        for page in some:
            body, secret, portrait = rows[page.id]
            if body == IN_THE_JOURNAL:
                continue
            yield Article(
                page,
                scope.known(str(body)),
                details[page.id],
                str(portrait) if portrait else None,
                bool(secret),
                links.get(page.id, {}),
            )


def _public(scope: Scope, table: Any, condition: Any) -> Any:
    return condition if scope.audience == GM else condition & ~col(table.secret)


def _details(scope: Scope, db: Transaction, ids: Sequence[int]) -> dict[int, list[str]]:
    def rows(table: Any, *names: str, **equal: str) -> Sequence[Any]:
        query = select(*(getattr(table, name) for name in ("page_id", "secret", *names)))
        query = query.filter_by(**equal).where(_public(scope, table, col(table.page_id).in_(ids)))
        return list(db.exec(query.order_by(table.id)))

    def marked(text: str, secret: bool) -> str:
        return f"%%{text}%%" if secret and "%%" not in text else text

    lines: dict[int, list[str]] = defaultdict(list)
    aliases: dict[int, list[str]] = defaultdict(list)
    for page_id, secret, alias in rows(PageNameRow, "name", role="alias"):
        aliases[page_id].append(marked(escape(scope.known(alias)), secret))
    for page_id, names in aliases.items():
        lines[page_id].append(f"Also known as {listing(names)}")
    for page_id, secret, name, value in rows(PageFieldRow, "name", "value"):
        if (name := scope.known(name)) and (value := " ".join(scope.known(value).split())):
            lines[page_id].append(marked(f"{escape(capital(name))}: {value}", secret))
    relations = rows(RelationRow, "label", "other_id")
    others = targets(db, list({row.other_id for row in relations}), scope.audience)
    for page_id, secret, label, other_id in relations:
        if other_id in others and (label := scope.known(label)):
            line = f"{escape(capital(label))}: {escape(others[other_id].name)}"
            lines[page_id].append(marked(line, secret))
    return lines
