// Brings a drawn tree up to date in place, so that focus, scrolling and typed text survive.

const keyOf = (node) => node.getAttribute?.("data-key") ?? node.getAttribute?.("data-draft") ?? null;

// Attributes that the browser side owns. They begin with `data-js-`.
const isOurs = (name) => name.startsWith("data-js-");

// The markup that each large element was last filled from.
const drawnFrom = new WeakMap();

function filled(want) {
  if (want.nodeType !== Node.ELEMENT_NODE) return want;
  for (const hollow of insides.has(want) ? [want] : want.querySelectorAll(`[${HOLLOW}]`)) {
    const inside = takeInside(hollow);
    drawnFrom.set(hollow, inside);
    hollow.innerHTML = inside;
  }
  return want;
}

function morphChildren(parent, wanted) {
  const keyed = new Map();
  const loose = [];
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    if (key === null) loose.push(child);
    else keyed.set(key, child);
  }
  const kept = [...wanted.childNodes].map((want) => {
    const key = keyOf(want);
    const at = key === null ? loose.findIndex((node) => node.nodeName === want.nodeName) : -1;
    const old = key === null ? loose.splice(at, at < 0 ? 0 : 1)[0] : keyed.get(key);
    keyed.delete(key);
    if (old?.nodeName !== want.nodeName) return filled(want);
    morphNode(old, want);
    return old;
  });
  const keeping = new Set(kept);
  for (const child of [...parent.childNodes]) if (!keeping.has(child)) child.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function morphNode(old, want) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== want.nodeValue) old.nodeValue = want.nodeValue;
    return;
  }
  // A form with unsent text stays as it is until that text is sent or cleared.
  if (old.hasAttribute("data-js-dirty") || old.hasAttribute("data-js-owned") || old.isEqualNode(want)) return;
  const inside = takeInside(want);
  const before = drawnValue(old);
  for (const { name } of [...old.attributes]) {
    const isKept = isOurs(name) || (name === "open" && old.localName === "details") ||
      (name === "src" && old.dataset.picture && old.dataset.picture === want.dataset.picture);
    if (!want.hasAttribute(name) && !isKept) old.removeAttribute(name);
  }
  for (const { name, value } of want.attributes) {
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
