// Building elements. Children that are strings become text, never markup.

const isThere = (value) => value !== null && value !== undefined && value !== false;

function present(children) {
  return children.flat(Infinity).filter((child) => isThere(child) && child !== "");
}

// An attribute that is a function listens to the event of its name. One that is false is left out.
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (isThere(value)) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function classes(...names) {
  return present(names).join(" ");
}

export function byId(id) {
  return document.getElementById(id);
}

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
}

const drawnFrom = new WeakMap();

// Fills a node only if its data has changed, so that focus and a click in progress are not lost.
export function refill(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  fill(node, draw());
  return true;
}

// Whether a key press is a shortcut of the browser's.
export function isModified(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}
