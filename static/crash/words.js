// The scripts' sentences are in the page (crash/words.html), so that they can be translated.
import { say as sayFrom } from "../rounds/words.js";
import { fixed, shown } from "../ui/amounts.js";

export const byId = (id) => document.getElementById(id);

export const say = (key, values) => sayFrom(byId("crash-words"), key, values);

export const times = (hundredths) => `×${shown(fixed(BigInt(hundredths), 2))}`;

/** Leaves the node alone when nothing changed, since this runs on every frame. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
