// Brings a drawn tree up to date in place, so that focus, scrolling and typed text survive.

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const keyOf = (element) => element.getAttribute("data-key") ?? element.getAttribute("data-draft");

// Attributes that the browser side owns. They begin with `data-js-`.
const isOurs = (name) => name.startsWith("data-js-");

// The markup that each large element was last filled from.
const drawnFrom = new WeakMap();

function filled(want) {
  for (const hollow of lacking.has(want) ? [want] : want.querySelectorAll(`[${HOLLOW}]`)) {
    const markup = takeMarkup(hollow);
    drawnFrom.set(hollow, markup);
    hollow.innerHTML = markup.inside;
  }
  return want;
}

// Large children by their markup. Twins are left out, since only their order tells them apart.
function shownIn(parent) {
  const shown = new Map();
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    const whole = drawnFrom.get(child)?.whole;
    if (whole) shown.set(whole, shown.has(whole) ? null : child);
  }
  return shown;
}

function morphChildren(parent, wanted) {
  const [keyed, loose, unused] = [new Map(), [], new Map()];
  const wants = [...wanted.childNodes];
  const unchanged = new Set(wants.map((want) => standsFor.get(want)));
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    unused.set(child, unused.size);
    if (unchanged.has(child)) continue;
    const key = keyOf(child);
    if (key === null) loose.push(child);
    else keyed.set(key, child);
  }
  const [nodes, kept] = [[], []];
  const keep = (element) => {
    nodes.push(element);
    kept.push({ element, place: unused.get(element) });
    unused.delete(element);
  };
  for (const want of wants) {
    if (standsFor.has(want)) {
      keep(standsFor.get(want));
      continue;
    }
    if (!isElement(want)) {
      if (want.nodeType === Node.TEXT_NODE) nodes.push(want);
      continue;
    }
    const key = keyOf(want);
    const at = key === null ? loose.findIndex((node) => node.nodeName === want.nodeName) : -1;
    const old = at < 0 ? keyed.get(key) : loose.splice(at, 1)[0];
    if (unused.has(old) && old.nodeName === want.nodeName) {
      morphElement(old, want);
      keep(old);
    } else nodes.push(filled(want));
  }
  for (const child of unused.keys()) child.remove();
  arrange(parent, nodes, mostInOrder(kept));
}

// An element that is moved must be styled and laid out anew, so as many as possible stay put.
function mostInOrder(kept) {
  const ends = [];
  for (const each of kept) {
    const length = ends.findLastIndex((end) => end.place < each.place) + 1;
    each.before = ends[length - 1];
    ends[length] = each;
  }
  const staying = new Set();
  for (let each = ends.at(-1); each; each = each.before) staying.add(each.element);
  return staying;
}

function arrange(parent, nodes, staying) {
  let cursor = parent.firstChild;
  const dropTextUpTo = (end) => {
    while (cursor !== end) {
      const passed = cursor;
      cursor = cursor.nextSibling;
      if (!isElement(passed)) passed.remove();
    }
  };
  for (const node of nodes) {
    if (staying.has(node)) dropTextUpTo(node);
    if (cursor === node) cursor = cursor.nextSibling;
    else if (!isElement(node) && cursor?.nodeType === Node.TEXT_NODE) {
      if (cursor.data !== node.data) cursor.data = node.data;
      cursor = cursor.nextSibling;
    } else parent.insertBefore(node, cursor);
  }
  dropTextUpTo(null);
}

function morphElement(old, want) {
  // A form with unsent text stays as it is until that text is sent or cleared.
  if (old.hasAttribute("data-js-dirty") || old.hasAttribute("data-js-owned") || old.isEqualNode(want)) return;
  const markup = takeMarkup(want);
  const before = drawnValue(old);
  for (const name of old.getAttributeNames()) {
    const isKept = isOurs(name) || (name === "open" && old.localName === "details") ||
      (name === "src" && old.dataset.picture && old.dataset.picture === want.dataset.picture);
    if (!want.hasAttribute(name) && !isKept) old.removeAttribute(name);
  }
  for (const name of want.getAttributeNames()) {
    const value = want.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (markup) {
    if (markup.inside === drawnFrom.get(old)?.inside) return void drawnFrom.set(old, markup);
    parseShallow(want, markup, shownIn(old));
  }
  morphChildren(old, want);
  drawnFrom.set(old, markup && !old.querySelector("[data-js-dirty]") ? markup : undefined);
  if (before !== drawnValue(old)) takeDrawnValue(old);
}

// What Python last said that a field holds. The field is overwritten only when this changes.
function drawnValue(field) {
  if (field.localName === "select") return [...field.options].find((o) => o.defaultSelected)?.value;
  if (field.type === "checkbox" || field.type === "radio") return field.defaultChecked;
  return field.localName === "input" || field.localName === "textarea" ? field.defaultValue : null;
}

function takeDrawnValue(field) {
  if (field.type === "checkbox" || field.type === "radio") field.checked = field.defaultChecked;
  else if (field.localName === "select") field.value = drawnValue(field) ?? field.options[0]?.value;
  else if (!(field === document.activeElement && field.closest("[data-input]"))) field.value = field.defaultValue;
}

// `thoroughly` also undoes what scripts did to the parts that Python has not changed.
function morph(root, html, thoroughly) {
  const template = document.createElement("template");
  if (thoroughly) template.innerHTML = html;
  else parseShallow(template, outline(html), shownIn(root));
  morphChildren(root, template.content);
}
