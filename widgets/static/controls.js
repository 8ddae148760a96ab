// What the `data-` attributes listed in `widgets/surface.py` do.

const pictures = (window.campaignNotebookPictures ??= new Map());

function fieldsOf(form) {
  const values = {};
  for (const field of form.elements) {
    if (!field.name || field.disabled || ["file", "submit", "button"].includes(field.type)) continue;
    if (field.type === "checkbox" && field.hasAttribute("value")) {
      values[field.name] = [...(values[field.name] ?? []), ...(field.checked ? [field.value] : [])];
    } else if (field.type === "checkbox") values[field.name] = field.checked;
    else if (field.type !== "radio" || field.checked) values[field.name] = field.value;
  }
  return values;
}

function fill(form, values) {
  for (const field of form.elements) {
    if (!(field.name in values) || ["file", "submit", "button"].includes(field.type)) continue;
    const value = values[field.name];
    if (field.type === "radio") field.checked = field.value === String(value);
    else if (field.type === "checkbox") field.checked = Array.isArray(value) ? value.includes(field.value) : !!value;
    else field.value = value ?? "";
  }
}

const dataOf = (element) =>
  Object.fromEntries(Object.entries(element.dataset).filter(([name]) => !/^js[A-Z]/.test(name)));

// Clicks, forms and files.
behaviours.push((surface) => {
  const { el, on, send } = surface;
  async function act(name, element, form, more = {}) {
    const reply = await send(name, { ...dataOf(element), ...(form ? fieldsOf(form) : {}), ...more });
    if (form && reply.value?.fill) surface.fill(form, reply.value.fill);
    if (form && reply.value?.settle) form.dispatchEvent(new Event("cn-settle", { bubbles: true }));
    return reply;
  }
  surface.fill = (form, values) => {
    fill(form, values);
    form.dispatchEvent(new Event("cn-filled", { bubbles: true }));
  };
  on("click", (event) => {
    const target = event.target.closest("[data-act]:not(form), [data-play], [data-fill], [data-remote]");
    if (!target || target.disabled || event.defaultPrevented) return;
    if (target.type === "submit" && target.form) return;
    event.preventDefault();
    event.stopPropagation();
    target.closest("details.cn-menu")?.removeAttribute("open");
    const { remote, fill: values, confirm: question } = target.dataset;
    if (question && !window.confirm(question)) return;
    if (remote) {
      const picture = Object.assign(new Image(), { src: remote, alt: target.title, referrerPolicy: "no-referrer" });
      target.replaceChildren(picture);
    } else if (values) {
      const form = target.form ?? el.querySelector("form[data-draft]");
      surface.fill(form, JSON.parse(values));
      form.querySelector("textarea")?.focus();
    } else act(target.dataset.act ?? "play", target, target.form);
  });
  on("pointerdown", ({ target, button }) => {
    if (!button && target.closest(".cn-table")) surface.model.send({ act: "get_ready" });
  }, { capture: true });
  on("submit", async (event) => {
    event.preventDefault();
    const [form, button] = [event.target, event.submitter];
    if (form.hasAttribute("data-js-sending")) return;
    form.setAttribute("data-js-sending", "");
    const sent = fieldsOf(form);
    const more = { ...(button ? dataOf(button) : {}), ...(button?.name ? { [button.name]: button.value } : {}) };
    form.dispatchEvent(new Event("cn-sending", { bubbles: true }));
    const reply = await act(more.act ?? form.dataset.act, form, form, { ...more, submitted: true });
    form.removeAttribute("data-js-sending");
    if (reply.ok && form.hasAttribute("data-reset")) form.reset();
    // The form may have been redrawn away, so this is announced on the surface.
    el.dispatchEvent(new CustomEvent("cn-sent", { detail: { form, sent, ok: reply.ok } }));
  });
  on("change", async ({ target }) => {
    const owner = target.closest("[data-change]");
    if (target.type === "file" && target.dataset.upload) {
      await surface.upload(target.dataset.upload, [...target.files], target, target.form);
      target.value = "";
    } else if (owner) act(owner.dataset.change, owner, target.form, target.form ? {} : { value: target.type === "checkbox" ? target.checked : target.value });
  });
  on("toggle", ({ target }) => target.open && target.dataset.opened && send(target.dataset.opened), { capture: true });
  let typing;
  on("input", ({ target }) => {
    const owner = target.closest("[data-input]");
    if (!owner) return;
    clearTimeout(typing);
    typing = setTimeout(() => act(owner.dataset.input, owner, target.form, target.form ? {} : { value: target.value }), 120);
  });
  surface.upload = async (name, files, element, form) => {
    const most = Number(element.dataset.most ?? 25e6);
    if (files.reduce((sum, file) => sum + file.size, 0) > most) {
      surface.toast(`That is over the limit of ${Math.round(most / 1e6)} MB.`);
      return { ok: false };
    }
    if (!files.length) return { ok: false };
    // A server at its stock settings drops any message over 10 MiB, so files go in pieces.
    const whole = new Blob(files);
    const upload = Math.random().toString(36).slice(2);
    for (let start = 0; start < whole.size; start += 4e6) {
      await send("receive", { upload }, [await whole.slice(start, start + 4e6).arrayBuffer()]);
    }
    const listed = files.map((file) => [file.webkitRelativePath || file.name, file.size]);
    return act(name, element, form, { upload, listed });
  };
});

// Keys: shortcuts, and arrows that move between a board's pieces.
behaviours.push(({ el, on }) => {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const click = (target) => target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  function neighbour(board, from, [dx, dy]) {
    const pieces = [...board.querySelectorAll("[data-nav]")];
    if (!from) return pieces[0];
    const here = from.getBoundingClientRect();
    let [best, least] = [null, Infinity];
    for (const piece of pieces) {
      const there = piece.getBoundingClientRect();
      const [x, y] = [there.left - here.left, there.top - here.top];
      const ahead = x * dx + y * dy;
      const cost = ahead + Math.abs(x * dy + y * dx) * (dx ? 0.6 : 4);
      if (ahead > 4 && cost < least) [best, least] = [piece, cost];
    }
    return best;
  }
  on("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented) return;
    if (key === "Escape" && target.closest("details.cn-menu[open]")) {
      target.closest("details.cn-menu").removeAttribute("open");
      event.preventDefault();
    } else if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.form) {
      event.preventDefault();
      target.form.requestSubmit(target.form.querySelector("[type=submit]"));
    } else if (target.matches("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (key in ARROWS && target.closest("[data-board]")) {
      event.preventDefault();
      neighbour(target.closest("[data-board]"), target.closest("[data-nav]"), ARROWS[key])?.focus();
    } else if ((key === "Enter" || key === " ") && target.matches("[role=button], [data-nav]")) {
      event.preventDefault();
      click(target);
    } else if (key.length === 1) {
      const shortcut = el.closest(".cn-app")?.querySelector(`[data-hotkey="${CSS.escape(key.toLowerCase())}"]`);
      if (shortcut && !shortcut.disabled && !shortcut.closest("[inert]")) {
        event.preventDefault();
        click(shortcut);
      }
    }
  });
});

// After each drawing: stored pictures, first focus, and menus that close when left.
behaviours.push((surface) => {
  const { el, on, send } = surface;
  async function address(id) {
    const { ok, value, buffers } = await send("picture", { id });
    if (!ok || !value) pictures.delete(id);
    return ok && value ? URL.createObjectURL(new Blob(buffers, { type: value })) : "";
  }
  on("cn-drawn", () => {
    for (const image of el.querySelectorAll("img[data-picture]:not([src])")) {
      const id = image.dataset.picture;
      if (!pictures.has(id)) pictures.set(id, address(id));
      pictures.get(id).then((url) => url && image.dataset.picture === id && (image.src = url));
    }
    for (const first of el.querySelectorAll("[data-focus]:not([data-js-focused])")) {
      first.setAttribute("data-js-focused", "");
      requestAnimationFrame(() => first.focus());
    }
    for (const shown of el.querySelectorAll("[data-show]:not([data-js-shown])")) {
      shown.setAttribute("data-js-shown", "");
      setTimeout(() => shown.scrollIntoView({ block: "nearest" }), 60);
    }
  });
  const closeMenus = ({ target }) => {
    for (const menu of el.querySelectorAll("details.cn-menu[open]")) if (!menu.contains(target)) menu.open = false;
  };
  document.addEventListener("pointerdown", closeMenus, { signal: surface.signal });
});

// Lists that stay at their end, unless the user has scrolled away from it.
behaviours.push(({ el, on }) => {
  // Dropping a list's first items scrolls it too, which is no sign that the user has left its end.
  let isDue = false;
  on("scroll", ({ target }) => {
    if (isDue || !target.matches("[data-follow]")) return;
    target.toggleAttribute("data-js-left", target.scrollHeight - target.scrollTop - target.clientHeight > 80);
  }, { capture: true });
  function follow() {
    isDue = false;
    for (const list of el.querySelectorAll("[data-follow]:not([data-js-left])")) list.scrollTop = list.scrollHeight;
  }
  on("cn-drawn", () => {
    isDue = true;
    requestAnimationFrame(follow);
  });
  on("load", follow, { capture: true });
  const resizing = new ResizeObserver(follow);
  resizing.observe(el);
  return () => resizing.disconnect();
});
