// Parsing a drawing only as far as it has changed. Most of a board is as it was a move ago.

const HOLLOW = "data-js-hollow";
const CONTAINERS = new Set(["div", "section", "ol", "ul", "li", "details", "svg", "g", "defs"]);
const WORTH_HOLLOWING = 200;
// It steps over quoted values, so nothing inside an attribute is ever taken for a tag.
const TAG = /<(\/?)([a-zA-Z][^\s/>]*)(?:"[^"]*"|'[^']*'|[^"'>])*>/g;

// For each element that was parsed empty, its part of the outline.
const lacking = new WeakMap();

// For each comment that was parsed in place of a container: the element that already shows it.
const standsFor = new WeakMap();

// The tree of large containers in well-formed markup. Each has its `whole` markup, which begins
// at `from`, and its `inside`, which begins at `start`.
function outline(html) {
  const open = [{ start: 0, inside: html, parts: [] }];
  TAG.lastIndex = 0;
  for (let tag; (tag = TAG.exec(html)); ) {
    if (!CONTAINERS.has(tag[2]) || tag[0].endsWith("/>")) continue;
    if (!tag[1]) open.push({ from: tag.index, start: TAG.lastIndex, inside: "", whole: "", parts: [] });
    else if (open.length > 1) {
      const part = open.pop();
      if (tag.index - part.start < WORTH_HOLLOWING) continue;
      part.inside = html.slice(part.start, tag.index);
      part.whole = html.slice(part.from, TAG.lastIndex);
      open.at(-1).parts.push(part);
    }
  }
  return open[0];
}

// Fills a node with the inside of an outline, but leaves its large containers hollow.
// Those that `shown` has an element for, by their whole markup, are not parsed at all.
function parseShallow(node, outer, shown = new Map()) {
  const { start: offset, inside, parts } = outer;
  const skipped = new Set();
  let [shallow, copied] = ["", 0];
  parts.forEach((part, place) => {
    const [from, start, same] = [part.from - offset, part.start - offset, shown.get(part.whole)];
    if (same && !skipped.has(same)) {
      skipped.add(same);
      shallow += `${inside.slice(copied, from)}<!---->`;
      copied = from + part.whole.length;
    } else {
      shallow += `${inside.slice(copied, start - 1)} ${HOLLOW}="${place}">`;
      copied = start + part.inside.length;
    }
  });
  node.innerHTML = shallow + inside.slice(copied);
  const parsed = node.content ?? node;
  for (const element of parsed.querySelectorAll(`[${HOLLOW}]`)) {
    lacking.set(element, parts[element.getAttribute(HOLLOW)]);
  }
  if (!skipped.size) return;
  const comments = [...parsed.childNodes].filter((child) => child.nodeType === Node.COMMENT_NODE);
  // One of them has moved into another element, where it must be made anew.
  if (comments.length !== skipped.size) return parseShallow(node, outer);
  [...skipped].forEach((element, place) => standsFor.set(comments[place], element));
}

// The markup that a hollow element lacks. From here on, the caller sees to filling it.
function takeMarkup(element) {
  element.removeAttribute(HOLLOW);
  return lacking.get(element);
}
