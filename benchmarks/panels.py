"""Click to paint in real JupyterLab, and what a long sitting leaves in the kernel.

Usage: python -m benchmarks.panels [GAME ...]
"""

import gc
import os
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import nbformat
import psutil
from ipywidgets.widgets.widget import _instances
from playwright.sync_api import Locator

import campaign
from benchmarks.campaigns import copy_of
from campaign.core import Campaign
from campaign.games import GAMES
from tests.browser import chromium
from tests.browser.lab import Lab, Server, browser_at
from widgets.app import App
from widgets.tabs import tabs

CLICKS = 100

_FLOOR = """import ipywidgets as w
button, label = w.Button(description="Floor"), w.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.HBox([button, label], _dom_classes=["floor"])"""

# From the click until the frame that shows the move is on screen, and until that with the last
# change that it causes. A dot is added to each, and Element Timing tells when it was presented.
_TIMED = """button => new Promise((resolve) => {
  const root = button.closest(".cn-app, .floor");
  const dots = [];
  let isDone = false;
  const times = [];
  new PerformanceObserver((list, observer) => {
    times.push(...list.getEntries().map((entry) => entry.renderTime - started));
    if (!isDone || times.length < dots.length) return;
    observer.disconnect();
    for (const dot of dots) dot.remove();
    resolve([times[0], times.at(-1)]);
  }).observe({ type: "element" });
  const watcher = new MutationObserver((changes) => {
    isDone = !root.querySelector("[data-js-busy]");
    if (!isDone && changes.every((change) => change.type === "attributes")) return;
    if (isDone) watcher.disconnect();
    const dot = document.createElement("div");
    Object.assign(dot, { textContent: ".", elementTiming: "dot" });
    dot.style = "position: fixed; top: 0; width: 10px; height: 20px; contain: strict";
    dots.push(document.body.appendChild(dot));
  });
  const changes = { childList: true, characterData: true, attributeFilter: ["data-js-busy"] };
  watcher.observe(root, { subtree: true, ...changes });
  const started = performance.now();
  button.click();
})"""

# Every board's own pieces play their moves by these attributes.
_OFFER = """(toolbar, [play, seat]) => {
  const button = toolbar.querySelector(".offered") ?? toolbar.appendChild(new Image(0, 0));
  button.className = "offered";
  Object.assign(button.dataset, { play, seat });
}"""


class Click(NamedTuple):
    """Milliseconds until the move is on screen, and until any bots' replies are too."""

    shown: float
    settled: float


def timed(button: Locator) -> Click:
    # Clicks must not fall in step with the frames, or with the last click's aftermath.
    button.page.wait_for_timeout(100 + os.urandom(1)[0] % 17)
    return Click(*button.evaluate(_TIMED))


def floor(lab: Lab) -> float:
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(_FLOOR)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    name = f"Floor-{os.urandom(4).hex()}.ipynb"
    nbformat.write(notebook, lab.server.home / name)
    lab.page.goto(lab.server.address.replace("Home.ipynb", name))
    lab.page.get_by_text("| Idle").wait_for()
    lab.page.locator(".jp-Cell .cm-content").first.press("Control+Enter")
    button = lab.page.locator(".floor button")
    return median([timed(button).shown for _ in range(CLICKS + 5)][5:])


def moves(lab: Lab, c: Campaign, game: str) -> list[Click]:
    """The clicks play the sensible move."""
    taken: list[Click] = []
    for seed in range(100):
        match = c.start(game, seed=seed)
        lab.open(c, "play", match=match.id)
        played = []
        while not match.finished and len(taken) + len(played) < CLICKS + 2:
            revision, move = match.revision, match.hint().action
            lab.app.locator(".cn-toolbar").evaluate(_OFFER, [str(move), move.seat])
            played.append(timed(lab.app.locator(".offered")))
            assert match.revision > revision, lab.toast.inner_text()
        taken += played[2:]
        if len(taken) >= CLICKS:
            break
    return taken


def long_sitting(c: Campaign) -> None:
    match, app, process = c.start("demilich", seed=7), App(c), psutil.Process()

    def report(when: str) -> None:
        gc.collect()
        print(f"{when}: {len(_instances)} widgets, {process.memory_info().rss / 1e6:.0f} MB")

    for round_ in range(4):
        for tab in islice(cycle(tabs()), 250):
            app.visit(tab)
        app.visit("play", match=match.id)
        for _ in range(125):
            app.content.children[0].do("play", play="deal")
            app.content.children[0].do("undo")
        report(f"after {500 * (round_ + 1)} moves and tab switches")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CAMPAIGN_HOME"] = scratch
        c = campaign.open(copy_of(10, Path(scratch)))
        server = Server(scratch)
        try:
            with browser_at(chromium.find()) as browser:
                lab = Lab(browser, server)
                for game in sys.argv[1:] or GAMES:
                    bare = floor(lab)
                    shown, settled = zip(*moves(lab, c, game), strict=True)
                    middle = median(shown)
                    slow, slower = (quantiles(each, n=20)[-1] for each in (shown, settled))
                    print(
                        f"{game}: median {middle:.0f} ms, {middle / bare:.1f}x a bare "
                        f"{bare:.0f} ms; 95th percentile {slow:.0f} ms, "
                        f"and {slower:.0f} ms with the bots' replies"
                    )
        finally:
            server.stop()
        if not sys.argv[1:]:
            long_sitting(c)


if __name__ == "__main__":
    main()
