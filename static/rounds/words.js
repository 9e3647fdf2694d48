// A script's sentences come from the page's data attributes, where they can be translated.
import { fixed, shown } from "../ui/amounts.js";

/** The sentence that `element` holds under `key`, with each `{name}` filled in as it is given. */
export const say = (element, key, values = {}) => element.dataset[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const chips = (millionths) => shown(fixed(millionths, 6));
export const signed = (millionths) => (millionths < 0n ? `−${chips(-millionths)}` : `${millionths ? "+" : ""}${chips(millionths)}`);
