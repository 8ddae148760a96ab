// Brings a drawn tree up to date in place, so that focus, scrolling and typed text survive.

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const keyOf = (element) => element.getAttribute("data-key") ?? element.getAttribute("data-draft");

// Attributes that the browser side owns. They begin with `data-js-`.
const isOurs = (name) => name.startsWith("data-js-");

// The markup that each large element was last filled from.
const drawnFrom = new WeakMap();

function filled(want) {
  for (const hollow of insides.has(want) ? [want] : want.querySelectorAll(`[${HOLLOW}]`)) {
    const inside = takeInside(hollow);
    drawnFrom.set(hollow, inside);
    hollow.innerHTML = inside;
  }
  return want;
}

function morphChildren(parent, wanted) {
  const [keyed, loose, unused] = [new Map(), [], new Map()];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    const key = keyOf(child);
    if (key === null) loose.push(child);
    else keyed.set(key, child);
    unused.set(child, unused.size);
  }
  const [nodes, kept] = [[], []];
  for (let want = wanted.firstChild; want; want = want.nextSibling) {
    if (!isElement(want)) {
      if (want.nodeType === Node.TEXT_NODE) nodes.push(want);
      continue;
    }
    const key = keyOf(want);
    const at = key === null ? loose.findIndex((node) => node.nodeName === want.nodeName) : -1;
    const old = at < 0 ? keyed.get(key) : loose.splice(at, 1)[0];
    if (unused.has(old) && old.nodeName === want.nodeName) {
      morphElement(old, want);
      nodes.push(old);
      kept.push({ element: old, place: unused.get(old) });
      unused.delete(old);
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
  const inside = takeInside(want);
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
  if (inside !== undefined) {
    if (inside === drawnFrom.get(old)) return;
    parseShallow(want, inside);
  }
  morphChildren(old, want);
  drawnFrom.set(old, inside && !old.querySelector("[data-js-dirty]") ? inside : undefined);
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
  else parseShallow(template, html);
  morphChildren(root, template.content);
}
