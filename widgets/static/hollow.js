// Parsing a drawing only as far as it has changed. Most of a board is as it was a move ago.

const HOLLOW = "data-js-hollow";
const CONTAINERS = new Set(["div", "section", "ol", "ul", "li", "details", "svg", "g", "defs"]);
const WORTH_HOLLOWING = 200;
// It steps over quoted values, so nothing inside an attribute is ever taken for a tag.
const TAG = /<(\/?)([a-zA-Z][^\s/>]*)(?:"[^"]*"|'[^']*'|[^"'>])*>/g;

// For each element that was parsed empty: the markup of its `inside`, and of the `whole` of it.
const lacking = new WeakMap();

// For each comment that was parsed in place of a container: the element that already shows it.
const standsFor = new WeakMap();

// Fills a node from well-formed markup, but leaves its outermost large containers hollow.
// Those that `shown` has an element for, by their whole markup, are not parsed at all.
function parseShallow(node, html, shown = new Map()) {
  const [hollows, skipped] = [[], new Set()];
  let [shallow, copied] = ["", 0];
  for (const [from, start, end, to] of largeContainers(html)) {
    const whole = html.slice(from, to);
    const same = shown.get(whole);
    if (same && !skipped.has(same)) {
      skipped.add(same);
      shallow += `${html.slice(copied, from)}<!---->`;
      copied = to;
    } else {
      shallow += `${html.slice(copied, start - 1)} ${HOLLOW}="${hollows.length}">`;
      hollows.push({ whole, inside: html.slice(start, (copied = end)) });
    }
  }
  node.innerHTML = shallow + html.slice(copied);
  const parsed = node.content ?? node;
  for (const element of parsed.querySelectorAll(`[${HOLLOW}]`)) {
    lacking.set(element, hollows[element.getAttribute(HOLLOW)]);
  }
  if (!skipped.size) return;
  const comments = [...parsed.childNodes].filter((child) => child.nodeType === Node.COMMENT_NODE);
  // One of them has moved into another element, where it must be made anew.
  if (comments.length !== skipped.size) return parseShallow(node, html);
  [...skipped].forEach((element, place) => standsFor.set(comments[place], element));
}

// For each of the outermost: where it starts, where its inside starts and ends, and where it ends.
function largeContainers(html) {
  const found = [];
  let [open, depth] = [null, 0];
  TAG.lastIndex = 0;
  for (let tag; (tag = TAG.exec(html)); ) {
    if (open ? tag[2] !== open[2] : tag[1] || !CONTAINERS.has(tag[2])) continue;
    if (tag[0].endsWith("/>")) continue;
    open ??= tag;
    if ((depth += tag[1] ? -1 : 1)) continue;
    const start = open.index + open[0].length;
    if (tag.index - start >= WORTH_HOLLOWING) found.push([open.index, start, tag.index, TAG.lastIndex]);
    open = null;
  }
  return found;
}

// The markup that a hollow element lacks. From here on, the caller sees to filling it.
function takeMarkup(element) {
  element.removeAttribute(HOLLOW);
  return lacking.get(element);
}
