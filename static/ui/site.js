// What every page does: copy buttons, proposed seeds, and honest feedback around htmx swaps.
import { toHex } from "../fair/hashes.js";
import { say } from "../fair/words.js";
import { byId, orNull } from "./dom.js";
import { onFailure, reasonIn } from "./requests.js";

export function showTrouble(message) {
  Object.assign(byId("trouble"), { textContent: message, hidden: !message });
}

export function announce(message) {
  byId("announcer").textContent = message;
}

const randomSeed = () => toHex(crypto.getRandomValues(new Uint8Array(10)));

function proposeSeeds() {
  for (const input of document.querySelectorAll("[data-propose-seed]")) input.value ||= randomSeed();
}

/** Whether it could: there is no clipboard over plain HTTP. */
export const copied = async (text) => navigator.clipboard?.writeText(text).then(() => true, () => false);

async function copy(button) {
  const source = button.previousElementSibling;
  button.dataset.label ??= button.textContent;
  const isCopied = await copied(source.textContent);
  if (!isCopied) getSelection().selectAllChildren(source);
  button.textContent = isCopied ? say("Copied") : say("Selected");
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
});

// A second tap would cancel the first one's answer. After a while it is a retry, and goes through.
const DOUBLE_TAP_MS = 2000;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-once]")) return;
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

// An error is about the value that was sent. This listens on the window, so a slider has filled its field by now.
addEventListener("input", ({ target }) => {
  const isEdited = (control) => (control.type === "text" ? control.value !== control.defaultValue : control === target);
  for (const error of target.form?.querySelectorAll(".field .error[id^=error_], .field .error[id$=_error]") ?? []) {
    const controls = [...error.closest(".field").querySelectorAll("input, select, textarea")];
    if (!controls.some(isEdited)) continue;
    error.hidden = true;
    for (const control of controls.filter((each) => each.ariaInvalid)) {
      control.ariaInvalid = null;
      control.setAttribute("aria-describedby", control.getAttribute("aria-describedby").replace(error.id, ""));
    }
  }
});

let focused = null;
document.addEventListener("htmx:beforeSwap", () => (focused = document.activeElement?.id));
document.addEventListener("htmx:afterSwap", ({ target }) => {
  showTrouble("");
  proposeSeeds();
  // A button that the swap disabled cannot keep the focus; its form takes it, never another button.
  const again = focused && byId(focused);
  if (again?.disabled) again.form?.focus({ preventScroll: true });
  const spoken = [...target.querySelectorAll("[data-announce]")].map((each) => each.textContent);
  if (spoken.length) announce(spoken.join(" "));
});

onFailure(({ xhr, requestConfig }) => {
  showTrouble(xhr.status ? reasonIn(xhr) : say("No answer from the house. Check your connection and try again: a repeat never acts twice."));
  // The house may have seen that crowd seed, so it must not be used on a later round.
  const seed = byId("id_seed");
  if (seed && requestConfig.verb === "post") seed.value = randomSeed();
});

proposeSeeds();

// An earlier release kept uploaded files here, and their owner may never open that page again.
orNull(() => indexedDB.deleteDatabase("upload"));
