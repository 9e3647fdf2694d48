// An answer replaces the whole form. What the player did to it in the meantime is put back.
import { byId } from "../ui/dom.js";

const fields = () => [...document.querySelectorAll("#game :is(input, select)[id]:enabled")];

const typed = new Map();
let sent = null;
let edited = null;
let caret = null;
let unfolded = [];

document.addEventListener("input", ({ target }) => (edited = target.id));

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.id === "game") sent = new Map(fields().map(({ id, value }) => [id, value]));
});

document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target.id !== "game" || !detail.shouldSwap) return;
  for (const { id, value } of fields()) if (sent?.has(id) && sent.get(id) !== value) typed.set(id, value);
  const { id, selectionStart, selectionEnd } = document.activeElement;
  caret = typeof selectionStart === "number" ? [id, selectionStart, selectionEnd] : null;
  unfolded = [...target.querySelectorAll("details[id][open]")].map((each) => each.id);
  sent = null;
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "game") return;
  for (const id of unfolded) byId(id)?.toggleAttribute("open", true);
  // A field that an open round has locked gets its text when that round is over.
  const restored = fields().filter(({ id }) => typed.has(id));
  for (const field of restored) {
    field.value = typed.get(field.id);
    typed.delete(field.id);
  }
  if (!restored.length) return;
  (restored.find(({ id }) => id === edited) ?? restored[0]).dispatchEvent(new Event("input", { bubbles: true }));
  if (caret) byId(caret[0])?.setSelectionRange(caret[1], caret[2]);
});
