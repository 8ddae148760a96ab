// Drafts, and the writing box: `[[` completion, pictures, preview and a post's length.

// A draft goes to this browser at every key, and to the campaign's file after a pause. So it
// outlives a dead kernel, a reload, and a move to another machine.
behaviours.push((surface) => {
  const { el, on, send } = surface;
  const timers = new Map();
  const stored = (form) => `campaign-notebook/${surface.model.get("scope")}/${form.dataset.draft}`;
  const hasText = (form) =>
    [...form.querySelectorAll("textarea, input[type=text]:not([data-sticky])")].some((field) => field.value !== field.defaultValue);
  const local = (form, text) => {
    try {
      if (text === undefined) return localStorage.getItem(stored(form));
      return text === null ? localStorage.removeItem(stored(form)) : localStorage.setItem(stored(form), text);
    } catch {
      return null; // Storage is full or forbidden; the campaign's copy has to do.
    }
  };
  async function flush(form) {
    clearTimeout(timers.get(form));
    timers.delete(form);
    const text = local(form) ?? (hasText(form) ? JSON.stringify(fieldsOf(form)) : "");
    const { ok } = await send("keep_draft", { box: form.dataset.draft, text });
    if (ok && local(form) === text) local(form, null);
  }
  function save(form) {
    local(form, hasText(form) ? JSON.stringify(fieldsOf(form)) : "");
    clearTimeout(timers.get(form));
    timers.set(form, setTimeout(() => flush(form), 500));
  }
  function clear(form) {
    clearTimeout(timers.get(form));
    timers.delete(form);
    local(form, null);
    form.removeAttribute("data-js-dirty");
    form.reset();
    surface.redraw();
    form.dispatchEvent(new Event("cn-restored", { bubbles: true }));
  }
  async function restore(form) {
    form.setAttribute("data-js-restored", "");
    const text = local(form) ?? (await send("draft", { box: form.dataset.draft })).value;
    if (!text || hasText(form)) return;
    fill(form, JSON.parse(text));
    form.toggleAttribute("data-js-dirty", hasText(form));
    form.dispatchEvent(new Event("cn-restored", { bubbles: true }));
  }
  const changed = (event) => {
    const form = event.target.closest("form[data-draft]");
    if (!form) return;
    form.toggleAttribute("data-js-dirty", hasText(form) || event.type === "cn-filled");
    save(form);
  };
  on("input", changed);
  on("cn-filled", changed);
  on("cn-drawn", () => el.querySelectorAll("form[data-draft]:not([data-js-restored])").forEach(restore));
  // A form that was filled for the user, who has typed nothing, can follow Python again.
  on("cn-settle", ({ target }) => hasText(target) || clear(target));
  on("cn-sending", ({ target }) => clearTimeout(timers.get(target)));
  on("cn-sent", ({ detail: { form, sent, ok } }) => {
    if (!form.dataset.draft) return;
    if (!ok) return save(form);
    // Words typed while the entry was on its way begin the next one.
    const box = form.querySelector("textarea[data-writer]");
    const more = box?.value.startsWith(sent[box.name]) ? box.value.slice(sent[box.name].length) : "";
    const sticky = [...form.querySelectorAll("[data-sticky]")].map((field) => [field, field.value]);
    clear(form);
    for (const [field, value] of sticky) field.value = value;
    if (more.trim() && form.isConnected) surface.fill(form, { [box.name]: more });
  });
  on("click", ({ target }) => {
    const form = target.closest("[data-discard]")?.closest("form[data-draft]");
    if (!form) return;
    send("keep_draft", { box: form.dataset.draft, text: "" });
    // The button's own action must be sent before the form is redrawn.
    setTimeout(() => clear(form));
  }, { capture: true });
  // Leaving the page or the tab must not wait for the pause.
  on("focusout", ({ target }) => timers.has(target.form) && flush(target.form));
});

behaviours.push((surface) => {
  const { on, send } = surface;
  const isBox = (target) => target.matches?.("textarea[data-writer]");
  const part = (box, name) => box.form.querySelector(`[data-part=${name}]`);
  const opening = (box) => /\[\[([^[\]\n|#]{0,60})$/.exec(box.value.slice(0, box.selectionStart));

  function insert(box, text, from = box.selectionStart, to = box.selectionEnd) {
    box.focus();
    box.setRangeText(text, from, to, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  function show(box, options) {
    const list = part(box, "names");
    list.replaceChildren(
      ...options.map(([name, kind], index) => {
        const item = Object.assign(document.createElement("li"), { role: "option", textContent: name });
        item.append(Object.assign(document.createElement("small"), { textContent: kind }));
        item.dataset.name = name;
        item.ariaSelected = String(index === 0);
        return item;
      }),
    );
    list.hidden = !options.length;
  }
  function choose(box, item) {
    const end = box.selectionStart;
    const closed = box.value.startsWith("]]", end) ? 2 : 0;
    insert(box, `${item.dataset.name}]]`, end - opening(box)[1].length, end + closed);
  }
  async function complete(box) {
    const typed = opening(box)?.[1];
    if (typed === undefined) return show(box, []);
    const { value } = await send("complete", { typed });
    if (opening(box)?.[1] === typed) show(box, value ?? []);
  }
  async function measure(box) {
    const counter = part(box, "length");
    if (!counter) return;
    const text = box.value;
    if (!box.form.elements.post.checked) return void (counter.textContent = "");
    const { value } = await send("post_length", { text });
    if (box.value !== text || !value) return;
    counter.textContent = `${value[0]} / ${value[1]}${value[0] > value[1] ? ": too long" : ""}`;
    counter.classList.toggle("cn-bad", value[0] > value[1]);
  }
  async function preview(box) {
    const pane = part(box, "preview");
    pane.hidden = !box.form.elements.preview?.checked || !box.value.trim();
    if (pane.hidden) return;
    pane.innerHTML = (await send("preview", { text: box.value })).value ?? "";
    surface.el.dispatchEvent(new Event("cn-drawn"));
  }
  let pause;
  const update = ({ target }) => {
    const box = target.closest("form")?.querySelector("textarea[data-writer]");
    if (!box) return;
    if (target === box) complete(box);
    clearTimeout(pause);
    pause = setTimeout(() => (measure(box), preview(box)), 80);
  };
  on("input", update);
  on("cn-restored", update);
  on("keydown", (event) => {
    const list = isBox(event.target) && part(event.target, "names");
    if (!list || list.hidden || event.isComposing || event.ctrlKey || event.metaKey) return;
    const items = [...list.children];
    const at = items.findIndex((item) => item.ariaSelected === "true");
    const step = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
    if (step !== undefined) items.forEach((item, n) => (item.ariaSelected = String(n === (at + step) % items.length)));
    else if ((event.key === "Enter" || event.key === "Tab") && opening(event.target)) choose(event.target, items[at]);
    else if (event.key === "Escape") list.hidden = true;
    else return;
    event.preventDefault();
  }, { capture: true });
  on("pointerdown", (event) => {
    const item = event.target.closest("[data-part=names] li");
    if (!item) return;
    event.preventDefault();
    choose(item.closest("form").querySelector("textarea[data-writer]"), item);
  });

  async function attach(event, box, files) {
    const images = [...(files ?? [])].filter((file) => file.type.startsWith("image/"));
    if (!box || !images.length) return;
    event.preventDefault();
    event.stopPropagation();
    const { ok, value } = await surface.upload("attach", images, box);
    if (ok) insert(box, value);
  }
  on("paste", (event) => attach(event, isBox(event.target) && event.target, event.clipboardData?.files));
  on("drop", (event) => attach(event, isBox(event.target) && event.target, event.dataTransfer?.files));
  on("dragover", (event) => isBox(event.target) && (event.preventDefault(), event.stopPropagation()));
  on("change", async (event) => {
    if (!event.target.matches("[data-part=picture]")) return;
    await attach(event, event.target.form.querySelector("textarea[data-writer]"), event.target.files);
    event.target.value = "";
  });
});
