// Parsing a drawing only as far as it has changed. Most of a board is as it was a move ago.

const HOLLOW = "data-js-hollow";
const CONTAINERS = new Set(["div", "section", "ol", "ul", "li", "details", "svg", "g", "defs"]);
const WORTH_HOLLOWING = 200;
// It steps over quoted values, so nothing inside an attribute is ever taken for a tag.
const TAG = /<(\/?)([a-zA-Z][^\s/>]*)(?:"[^"]*"|'[^']*'|[^"'>])*>/g;

// For each element that was parsed empty, the markup that belongs inside it.
const insides = new WeakMap();

// Fills a node from well-formed markup, but leaves its outermost large containers hollow.
function parseShallow(node, html) {
  const kept = [];
  let [shallow, copied, open, depth] = ["", 0, null, 0];
  for (const tag of html.matchAll(TAG)) {
    const [text, closes, name] = tag;
    if (text.endsWith("/>") || (open ? name !== open[2] : closes || !CONTAINERS.has(name))) continue;
    open ??= tag;
    if ((depth += closes ? -1 : 1)) continue;
    const start = open.index + open[0].length;
    if (tag.index - start >= WORTH_HOLLOWING) {
      shallow += `${html.slice(copied, start - 1)} ${HOLLOW}="${kept.length}">`;
      kept.push(html.slice(start, (copied = tag.index)));
    }
    open = null;
  }
  node.innerHTML = shallow + html.slice(copied);
  for (const element of (node.content ?? node).querySelectorAll(`[${HOLLOW}]`)) {
    insides.set(element, kept[element.getAttribute(HOLLOW)]);
  }
}

// The markup that a hollow element lacks. From here on, the caller sees to filling it.
function takeInside(element) {
  element.removeAttribute(HOLLOW);
  return insides.get(element);
}
