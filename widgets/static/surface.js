// Shows the HTML or SVG that Python drew, and sends Python what the user does to it.

// Each is called with the surface once it is shown, and may return a function that cleans up.
const behaviours = [];

const SLOW_MILLISECONDS = 400;
const STUCK_SECONDS = 20;
const FRESH_MILLISECONDS = 1000;

// Each widget has its own copy of this script, and one message may be for several of them.
// They all use one `morph`, which the browser then runs often enough to compile.
const hub = (window.campaignNotebookHub ??= { views: new Set(), early: new Map(), waiting: new Map(), morph });

function receive({ drawings = {}, reply }, buffers) {
  for (const [key, drawing] of Object.entries(drawings)) {
    const views = [...hub.views].filter((view) => view.key === key);
    for (const view of views) view.draw(drawing);
    if (views.length) continue;
    // A new surface's first drawing arrives before its view does.
    hub.early.set(key, drawing);
    setTimeout(() => hub.early.get(key) === drawing && hub.early.delete(key), FRESH_MILLISECONDS);
  }
  hub.waiting.get(reply?.id)?.({ ...reply, buffers });
}

// Tells the app around this surface: `toast`, `download` or `copy`.
const tell = (el, type, detail) =>
  el.dispatchEvent(new CustomEvent("cn-shell", { bubbles: true, detail: { type, ...detail } }));

function connect(model, el) {
  let [pending, pieces, html, serial] = [0, [], "", 0];
  const stop = new AbortController();
  const surface = {
    el,
    model,
    key: model.get("key"),
    stamp: null,
    on: (type, handler, options) => el.addEventListener(type, handler, { signal: stop.signal, ...options }),
    toast: (text, kind = "error") => tell(el, "toast", { text, kind }),
    // Resolves to {ok, value, buffers} once Python has acted and redrawn.
    send(act, data = {}, buffers = []) {
      const id = Math.random().toString(36).slice(2);
      const slow = setTimeout(() => el.setAttribute("data-js-slow", ""), SLOW_MILLISECONDS);
      const stuck = setTimeout(
        () => surface.toast("Still waiting for the kernel. Anything you typed is safe."),
        STUCK_SECONDS * 1000,
      );
      el.setAttribute("data-js-busy", "");
      model.send({ id, act, data, stamp: surface.stamp }, undefined, buffers);
      pending += 1;
      return new Promise((resolve) => hub.waiting.set(id, resolve)).finally(() => {
        clearTimeout(slow);
        clearTimeout(stuck);
        hub.waiting.delete(id);
        if ((pending -= 1)) return;
        el.removeAttribute("data-js-slow");
        el.removeAttribute("data-js-busy");
      });
    },
    // See `widgets/drawing.py`.
    draw([parts, stamp, number, base]) {
      if (number <= serial) return;
      if (base !== null && base !== serial) return surface.fetch();
      pieces = parts.map((part) => (typeof part === "number" ? pieces[part] : part));
      const before = html;
      [html, surface.stamp, serial] = [pieces.join(""), stamp, number];
      if (html !== before) patch(false);
    },
    fetch: () => surface.send("drawing").then(({ ok, value }) => ok && surface.draw(value)),
    redraw: () => patch(true),
  };
  function patch(thoroughly) {
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    hub.morph(el, html, thoroughly);
    if (focused && focused !== document.activeElement) {
      (focused.isConnected ? focused : el.querySelector("[data-board]"))?.focus({ preventScroll: true });
    }
    el.dispatchEvent(new Event("cn-drawn"));
  }
  const listener = (message, buffers) => receive(message, buffers);
  model.on("msg:custom", listener);
  hub.views.add(surface);
  surface.close = () => {
    stop.abort();
    model.off("msg:custom", listener);
    hub.views.delete(surface);
  };
  surface.signal = stop.signal;
  return surface;
}

function addStyles(sheets) {
  for (const [name, css] of Object.entries(sheets)) {
    const known = document.querySelector(`style[data-cn-sheet="${name}"]`);
    const sheet = known ?? document.createElement("style");
    sheet.dataset.cnSheet = name;
    if (sheet.textContent !== css) sheet.textContent = css;
    // Whichever is drawn first, a game's styles come after the shared ones.
    const firstOwn = document.querySelector('style[data-cn-sheet]:not([data-cn-sheet^="static/"])');
    if (!known) document.head.insertBefore(sheet, name.startsWith("static/") ? firstOwn : null);
  }
}

export default {
  render({ model, el }) {
    addStyles(model.get("sheets"));
    el.classList.add("cn-surface");
    // Without this, keys pressed here would edit the notebook.
    el.setAttribute("data-lm-suppress-shortcuts", "true");
    const surface = connect(model, el);
    const cleanups = behaviours.map((behaviour) => behaviour(surface));
    const first = hub.early.get(surface.key);
    if (first) surface.draw(first);
    else surface.fetch();
    return () => {
      for (const cleanup of cleanups) if (typeof cleanup === "function") cleanup();
      surface.close();
    };
  },
};
