"""The journal beside the table: the story so far, and a box to add to it."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from campaign.desk.entry import Entry
from campaign.desk.journal import WITH_KEY_ROLLS
from campaign.play import saved
from campaign.text.secrets import GM
from widgets.entries import EntryActs
from widgets.pane import act, lookup
from widgets.templating import render

if TYPE_CHECKING:
    from widgets.app import App
    from widgets.games.panel import GamePanel

PAGE = 30
_AFTER_TRIMMING = 20


class MatchJournal(EntryActs):
    def __init__(self, app: "App", panel: "GamePanel[Any]") -> None:
        super().__init__(app, "cn-journal")
        self._panel = panel
        self._match = panel.match
        self._offset = 0
        self._first: int | None = None
        self._shows_moves = False
        self._skipped: set[int] = set()
        self._drawn_from: object = None
        self._items: dict[int, tuple[object, Markup]] = {}
        self._surface = self.surface()
        self.children = [self._surface]

    def refresh(self) -> None:
        entries = self.campaign.journal.latest(
            PAGE + 1,
            self._panel.viewer,
            offset=self._offset,
            match=self._match,
            kinds=None if self._shows_moves else WITH_KEY_ROLLS,
            until_step=self._panel.until_step,
            own_secrets=self.app.audience == GM,
        )
        start = self._start_of(entries)
        has_earlier, entries = start > 0, entries[start:]
        self._first = entries[0].id if entries else None
        # Most moves add no line that is shown. Only prose can hold links, which may change apart.
        has_links = any(entry.is_written and "[" in entry.text for entry in entries)
        source = (entries, self.editing, len(self._skipped), self._offset, self._shows_moves)
        if source == self._drawn_from and not has_links:
            return
        self._drawn_from = source
        narrated = {entry.about_id for entry in entries}
        shown = [e for e in entries if not (e.kind == "story" and e.id in narrated)]
        html = self.reader.entries(shown)
        self._items = {entry.id: self._item(entry, html[entry.id]) for entry in shown}
        self._surface.show(
            render(
                "games/journal.html",
                items=[item for _, item in self._items.values()],
                invitation=None if self._offset else self._invitation(entries),
                box=f"match/{self._match.id}" + "/players" * (self.app.audience != GM),
                speaker=self._panel.speaker,
                offset=self._offset,
                earlier=self._offset + len(entries),
                later=max(self._offset - PAGE, 0),
                has_earlier=has_earlier,
                shows_moves=self._shows_moves,
            )
        )

    def _start_of(self, entries: Sequence[Entry]) -> int:
        """Which entry to show first.

        Dropping the first moves all the rest, which must be painted anew, so several go at once.
        """
        if len(entries) <= PAGE:
            return 0
        if self._first is None:
            return len(entries) - PAGE
        latest = len(entries) - _AFTER_TRIMMING
        return next((i for i in range(1, latest) if entries[i].id == self._first), latest)

    def _item(self, entry: Entry, html: Markup) -> tuple[object, Markup]:
        """An entry as it is listed, after what it was drawn from. Most are as they last were."""
        source = {"entry": entry, "html": html, "editing": self.editing}
        if (last := self._items.get(entry.id)) and last[0] == source:
            return last
        return source, render("games/entry.html", can_edit=self.app.audience == GM, **source)

    def _invitation(self, entries: Sequence[Entry]) -> Entry | None:
        """Of the moments of the latest step that had any, the first that is still untold."""
        moments = [entry for entry in entries if entry.prompt]
        if movers := [entry for entry in moments if entry.cue in self._panel.movers_cues]:
            with self.campaign.store.read() as db:
                of_bots = saved.made_by_bots(db, [entry.step_id for entry in movers])
            moments = [e for e in moments if not (e.step_id in of_bots and e in movers)]
        told = {entry.about_id for entry in entries} | self._skipped
        latest = (entry for entry in moments if entry.step_id == moments[-1].step_id)
        return next((entry for entry in latest if entry.id not in told), None)

    @act
    def write(self, text: str, about: int | None = None, post: bool = False) -> None:
        journal = self.campaign.journal
        if post:
            journal.post(text, speaker=self._panel.speaker, match=self._match)
        else:
            journal.write(text, match=self._match, about=about)
        self._offset = 0

    @act
    def skip(self, about: int | None = None) -> dict[str, Any]:
        self._skipped.add(about or 0)
        return {"fill": {"about": "", "cue": "", "prompt": "", "idea": ""}, "settle": True}

    @lookup
    def inspire(self, cue: str = "", post: bool = False) -> dict[str, Any]:
        idea = self._match.rules.inspire("post" if post else cue, self._match.pack, Random())
        return {"fill": {"idea": idea or "Say who did it, and what it cost them."}}

    @act
    def turn_page(self, offset: int) -> None:
        self._offset, self._first = offset, None

    @act
    def show_moves(self, value: bool) -> None:
        self._shows_moves = value
        self.turn_page(0)
