"""The Share tab: a recap or the journal, previewed, edited, copied and downloaded."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from campaign.errors import Refused, Stale
from campaign.text.secrets import GM, PLAYERS
from exports import formats, templating
from exports.scope import Scope
from widgets.pane import act, lookup
from widgets.tabs import Tab
from widgets.tabs.share.choices import LEVELS, Choices
from widgets.tabs.share.preview import Preview, preview
from widgets.templating import render

if TYPE_CHECKING:
    from widgets.app import App

STYLES = [Path(__file__).with_name("share.css")]

_PATIENCE = 0.4


class ShareTab(Tab):
    """Visited with `session`, `match` or `character`, it opens on that recap."""

    title = "Share"
    order = 80

    def __init__(self, app: "App", where: Mapping[str, Any]) -> None:
        super().__init__(app, where)
        self._choices = Choices.at(self.campaign, where, app.audience)
        self._scope()
        self._is_editing = False
        self._shown: tuple[object, Preview] | None = None
        self._due = 0.0
        self._surface = self.surface("cn-page", "sh-page", styles=STYLES)
        self._meter = self.surface("sh-meter")
        self.children = [self._surface, self._meter]

    def refresh(self) -> None:
        scope, chosen = self._scope(), self._choices
        self._surface.show(
            render(
                "tabs/share/tab.html",
                chosen=chosen,
                format=formats.named(chosen.format),
                formats=chosen.formats(self.app.audience),
                levels=LEVELS,
                offered=chosen.offered(self.campaign, self.app.audience),
                scope=scope,
                preview=self._preview(scope),
                is_editing=self._is_editing and scope.recap,
                is_gm=self.app.audience == GM,
            )
        )

    @act
    def choose(self, more: Mapping[str, Any]) -> None:
        chosen = self._choices.changed(self.campaign, more, self.app.audience)
        chosen.scope(self.campaign)
        self._choices, self._is_editing = chosen, False
        self.move(**chosen.as_where())

    @lookup
    def download(self) -> None:
        notices: list[str] = []
        scope = replace(self._scope(), tell=notices.append, progress=self._report)
        with self._metering():
            self.app.download(*formats.download(scope, self._choices.format))
        if notices:
            self.app.notify(" ".join(notices))

    @lookup
    def copy(self, message: int | None = None) -> None:
        """All of the text, or one of the messages on show."""
        scope = self._scope()
        shown = self._preview(scope)
        if message is not None and message < len(shown.messages):
            self.app.copy(shown.messages[message].text)
            return
        scope = replace(scope, ready=shown.recap, progress=self._report)
        with self._metering():
            self.app.copy("".join(formats.able(scope, self._choices.format).text(scope)))

    @act
    def edit(self, value: bool) -> None:
        self._require_gm()
        self._is_editing = value

    @act
    def save(self, text: str, revision: int) -> None:
        self._require_gm()
        chosen, part = self._choices, self._part() | {"progress": self._report}
        try:
            with self._metering():
                self.campaign.recaps.edit(text, chosen.audience, revision=revision, **part)
        except Stale as error:
            raise Stale(f"{error} Copy what you want to keep, then cancel.") from None
        self._is_editing = False

    @act
    def reset(self) -> None:
        self._require_gm()
        self.campaign.recaps.reset(self._choices.audience, **self._part())

    @act
    def copy_templates(self) -> None:
        self.app.notify(f"The templates are in {templating.copy_out()}. Change any you like.")

    def _part(self) -> dict[str, Any]:
        return self._choices.part(self.campaign)

    def _scope(self) -> Scope:
        return self._choices.scope(self.campaign)

    def _require_gm(self) -> None:
        if self.app.audience == PLAYERS:
            raise Refused("Leave the players’ view to edit a recap.")

    def _preview(self, scope: Scope) -> Preview:
        """A long recap is slow to make, so it is made again only when something has changed."""
        with self.campaign.store.read() as db:
            stamp = (db.revision, self._choices, templating.stamp())
            if self._shown is None or self._shown[0] != stamp:
                scope = replace(scope, progress=self._report)
                with self._metering():
                    self._shown = (stamp, preview(scope, self._choices.format))
        return self._shown[1]

    @contextmanager
    def _metering(self) -> Iterator[None]:
        """Inside it, `_report` shows progress once the work has proved long."""
        self._due = time.monotonic() + _PATIENCE
        try:
            yield
        finally:
            self._meter.show("")

    def _report(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _PATIENCE / 2
            self._meter.show(render("tabs/share/meter.html", done=done, total=total))
            self.app.outbox.send_drawn()


TAB = ShareTab
