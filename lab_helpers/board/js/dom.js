// Describe elements as plain objects, then change the page only where it differs, so that focus,
// scrolling and animations survive a redraw. Strings only ever become text nodes, never markup.

/**
 * h("div.node.ready", {key, title}, ...children). Children that are false or null are left out.
 * A name such as ".value" sets a property, which the user can change too, and not an attribute.
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key = selector, ...rest } = attributes ?? {};
  if (classes.length) rest.class = classes.map((name) => `sl-${name}`).join(" ");
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  return { tag, key, attributes: rest, children: shown };
}

const drawn = new WeakMap();

/** Make the children of `parent` match `children`. */
export function patch(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = drawn.get(node)?.key;
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const nodes = children.map((child) => update(spare.get(child.key)?.shift(), child));
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function update(node, wanted) {
  if (typeof wanted !== "object") {
    node ??= document.createTextNode("");
    if (node.data !== String(wanted)) node.data = wanted;
    return node;
  }
  if (node && drawn.get(node) === wanted) return node;
  node ??= document.createElement(wanted.tag);
  const before = drawn.get(node)?.attributes ?? {};
  for (const name in { ...before, ...wanted.attributes }) {
    const value = wanted.attributes[name];
    if (name[0] === ".") node[name.slice(1)] = value;
    if (value === before[name] || name[0] === ".") continue;
    if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  patch(node, wanted.children);
  drawn.set(node, wanted);
  return node;
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** topology.kubernetes.io/zone → zone. Kubernetes' and Karpenter's own prefixes only take up room. */
export function shortKey(key) {
  return key.replace(/^(([\w-]+\.)*kubernetes\.io|karpenter\.sh)\//, "");
}

/** `Backticks` mark code. */
export function prose(text, code = (part) => h("code", null, part)) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? code(part) : part));
}

/** The same where room is short: a key loses its prefix. */
export const withCode = (text) => prose(text, (part) => h("code", { title: part }, shortKey(part)));
