// Answers for Back and reload. They stay in this tab, for an hour, and hold no file: an archive can name its owner.
import { orNull } from "../ui/dom.js";

const PREFIX = "answer ";
const HOUR_MS = 3_600_000;

const keys = () => orNull(() => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX)).sort()) ?? [];

/** An id is the time of its answer, so that the oldest sorts first. */
export const newId = () => Date.now().toString(36);

export const isAnyKept = () => keys().length > 0;

export function forgetAll() {
  for (const key of keys()) sessionStorage.removeItem(key);
}

export function forgetOld() {
  const oldest = PREFIX + (Date.now() - HOUR_MS).toString(36);
  for (const key of keys()) if (key < oldest) sessionStorage.removeItem(key);
}

export function recall(id) {
  forgetOld();
  return orNull(() => JSON.parse(sessionStorage.getItem(PREFIX + id)));
}

/** Whether it fitted, if need be in the place of older answers. */
export function keep(id, answer) {
  const text = JSON.stringify(answer);
  const store = () => orNull(() => sessionStorage.setItem(PREFIX + id, text) ?? true);
  const older = keys();
  while (!store()) {
    if (!older.length) return false;
    sessionStorage.removeItem(older.shift());
  }
  setTimeout(forgetOld, HOUR_MS + 1000);
  return true;
}
