export const byId = (id) => document.getElementById(id);

/** Leaves the node alone when nothing changed, since this runs on every frame. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
