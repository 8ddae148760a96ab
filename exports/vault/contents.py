"""What a vault holds, for one audience."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlmodel import col, select

from campaign.desk.imports import IN_THE_JOURNAL, session_in
from campaign.desk.links import targets
from campaign.desk.names import batches
from campaign.desk.page import Page, PageText
from campaign.desk.sessions import Session
from campaign.importers import notes, properties
from campaign.importers.sessions import recognise
from campaign.text.secrets import GM
from db.tables.desk import ThreadRow
from db.tables.sharing import ImportedFileRow
from db.tables.writing import PageRow
from exports.format import File
from exports.scope import Scope
from exports.vault import desk, journal, pages
from exports.vault.layout import MAPS, SESSIONS, Layout, folder_for, stem_of
from exports.vault.links import Linker

_EVERY = 1_000_000


class Contents:
    """The GM gets imported files back where they were. A folder's name can be a secret, so the
    players' vault is laid out by kind of page, and has only the front matter that we write.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope, self._campaign, self._is_gm = scope, scope.campaign, scope.audience == GM
        self._layout = Layout()
        self._paths: dict[int, str] = {}
        self._rows: dict[int, Any] = {}
        self._notes_of: dict[int | None, list[int]] = defaultdict(list)
        with self._campaign.store.read() as db:
            files = db.exec(select(ImportedFileRow)).all() if self._is_gm else []
            self._statuses = dict(db.exec(select(ThreadRow.page_id, ThreadRow.status)).all())
            columns: Any = PageRow.id, PageRow.key, PageRow.folder, PageRow.front_matter
            rows = db.exec(select(*columns).order_by(col(PageRow.id))).all()
            known = targets(db, [row.id for row in rows], scope.audience)
        self._imported = {file.page_id: file for file in files if file.page_id}
        self._sessions = self._sessions_covered()
        covered, mentioned = {session.id for session in self._sessions}, self._mentioned()
        for row in sorted(rows, key=lambda row: row.id not in self._imported):
            session_id = session_in(row.key)
            is_wanted = (
                session_id in covered if session_id else scope.is_whole or row.id in mentioned
            )
            if row.id in known and is_wanted:
                self._rows[row.id] = row
                self._notes_of[session_id].append(row.id)
                if self._is_gm or not session_id:
                    self._place(row, known[row.id].name, known[row.id].kind)
        self._homes = {session.id: self._home(session) for session in self._sessions}
        self._story = "" if scope.is_by_session else self._layout.place("", scope.title)
        maps = self._campaign.maps.find(scope.audience) if scope.is_whole else []
        self._maps = {m: self._layout.place(MAPS, m.name_for(scope.audience)) for m in maps}
        tools = desk.tools(scope) if scope.is_whole else {}
        self._tools = {self._layout.place("", name): text for name, text in tools.items()}
        self._linker = Linker(
            scope,
            self._layout,
            self._paths,
            {n for n, file in self._imported.items() if self._paths.get(n) == file.path},
            {f.attachment_id: f.path.rpartition("/")[0] for f in files if f.attachment_id},
            {*self._homes.values(), *self._maps.values(), *self._tools, self._story},
        )
        self._teller = journal.Teller(self._linker, self._layout)

    def files(self) -> Iterator[File]:
        total = len(self._notes_of[None]) + len(self._sessions)
        for done, (path, text) in enumerate(self._notes()):
            if done % 20 == 0:
                self._scope.report(min(done, total), total)
            yield path, text.encode()
            yield from self._teller.boards
            self._teller.boards.clear()
        if self._is_gm and self._scope.is_whole and self._scope.pictures:
            for picture in self._campaign.attachments.find(GM, _EVERY):
                self._linker.include(picture)
        for picture, path in self._linker.pictures.items():
            yield path, picture.data
        self._scope.report(total, total)

    # Laying out

    def _sessions_covered(self) -> list[Session]:
        scope, count = self._scope, self._campaign.journal.count
        with self._campaign.store.read():
            return [
                session
                for session in (self._campaign.sessions if scope.is_by_session else ())
                if (scope.sessions is None or session.number in scope.sessions)
                and (self._is_gm or count(scope.audience, session=session.number))
            ]

    def _mentioned(self) -> set[int]:
        """A part of the campaign comes with the pages that it links to."""
        scope = replace(self._scope, progress=None)
        ids = [] if scope.is_whole else [entry.id for entry in scope.entries() if entry.is_written]
        linked = self._campaign.links.of_entries(ids, scope.audience).values()
        mentioned = {target.id for each in linked for target in each.values()}
        return mentioned | ({scope.character.id} if scope.character else set())

    def _place(self, row: Any, name: str, kind: str) -> None:
        imported = row.id in self._imported
        folder = row.folder if imported or (self._is_gm and row.folder) else folder_for(kind)
        self._paths[row.id] = self._layout.place(folder, name, imported=imported)

    def _home(self, session: Session) -> str:
        """The note that a session's entries go in."""
        own = self._notes_of[session.id]
        if own and self._is_gm:
            return self._paths[own[0]]
        name = session.heading(self._scope.audience).replace(": ", " - ", 1)
        path = self._layout.place(SESSIONS, name)
        self._paths |= dict.fromkeys(own, path)
        return path

    # Writing

    def _notes(self) -> Iterator[tuple[str, str]]:
        for some in batches(self._notes_of[None]):
            with self._campaign.store.read():
                written = [self._page(page_id) for page_id in some]
            yield from written
        for session in self._sessions:
            with self._campaign.store.read():
                written = list(self._session(session))
            yield from written
        if self._story:
            told = self._teller.told(self._scope, self._story, {})
            yield self._story, journal.joined(text for _, text in told)
        for each, path in self._maps.items():
            yield path, desk.map_note(each, self._scope.audience, self._linker)
        yield from self._tools.items()

    def _read(self, page_id: int) -> PageText:
        page = Page(self._campaign, page_id).read(self._scope.audience)
        assert page is not None
        return page

    def _page(self, page_id: int, story: str = "", **more: object) -> tuple[str, str]:
        page, path, imported = self._read(page_id), self._paths[page_id], page_id in self._imported
        found = self._campaign.links.of_pages([page_id], self._scope.audience).get(page_id, {})
        body = "" if page.body == IN_THE_JOURNAL else page.body
        stored = self._linker.text(body, found, path, imported)
        body = notes.as_written(stored) if imported else stored and stored.rstrip("\n") + "\n"
        relations = pages.relations(page, self._linker)
        body = journal.joined([story, body, relations])
        front_matter = self._rows[page_id].front_matter if imported else ""
        was = notes.read(path, front_matter + body if imported else "")
        changes = pages.changed_properties(
            page, was, imported, lambda text: self._linker.text(text, found, path)
        )
        if picture := page.portrait and self._linker.picture_named(page.portrait):
            name = self._linker.include(picture)
            changes |= {} if was.portrait else {"portrait": f"[[{name}]]"}
        if page_id in self._statuses:
            changes["thread"] = self._statuses[page_id]
        front_matter = properties.changed(front_matter, changes | more)
        if front_matter and was.warnings:
            # Below new front matter, the old that could not be read would pass for public text.
            body = notes.read(path, body).body
        is_cut_short = front_matter and body and not front_matter.endswith("\n")
        return path, front_matter + "\n" * bool(is_cut_short) + body

    def _session(self, session: Session) -> Iterator[tuple[str, str]]:
        home, own = self._homes[session.id], self._notes_of[session.id] if self._is_gm else []
        came_from = {
            entry_id: (self._paths[page_id], self._read(page_id).secret)
            for page_id in own
            if page_id in self._imported and (entry_id := self._imported[page_id].entry_id)
        }
        parts: dict[str, list[str]] = defaultdict(list)
        scope = replace(self._scope, sessions=(session.number,))
        for path, text in self._teller.told(scope, home, came_from):
            parts[path].append(text)
        if self._is_gm:
            parts[home].append(journal.prep(session, self._linker, home))
        facts = {"type": "session", "session": session.number, "date": session.played_on}
        for page_id in own:
            path, front_matter = self._paths[page_id], self._rows[page_id].front_matter
            said = recognise(notes.read(path, front_matter), "")
            is_same = said and said.number in (None, session.number)
            more = {} if said and is_same and said.played_on == session.played_on else facts
            yield self._page(page_id, journal.joined(parts[path]), **more)
        if not own:
            title = session.heading(self._scope.audience).partition(": ")[2]
            facts |= {
                "title": None if stem_of(home).endswith(title) else title,
                "in_world": str(session.world_date or "") or None,
                "attendance": list(filter(None, map(scope.known, session.attendance))) or None,
                "publish": not (self._is_gm and session.secret),
            }
            yield home, properties.changed("", facts) + journal.joined(parts[home])
