export const byId = (id) => document.getElementById(id);

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves the node alone when nothing changed, since this runs on every frame. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Null where it throws, as storage does that is blocked or full. */
export function orNull(act) {
  try {
    return act();
  } catch {
    return null;
  }
}
