// What every page does: copy buttons, proposed seeds, and honest feedback around htmx swaps.

const trouble = document.getElementById("trouble");

export function showTrouble(message) {
  trouble.textContent = message;
  trouble.hidden = !message;
}

export function announce(message) {
  document.getElementById("announcer").textContent = message;
}

export function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function proposeSeeds() {
  for (const input of document.querySelectorAll("[data-propose-seed]")) input.value ||= randomSeed();
}

async function copy(button) {
  const source = button.previousElementSibling;
  const { copied, selected } = document.getElementById("announcer").dataset;
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = copied;
  } catch {
    // There is no clipboard over plain HTTP, so leave the text selected instead.
    getSelection().selectAllChildren(source);
    button.textContent = selected;
  }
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

let focused = null;
document.addEventListener("htmx:beforeSwap", () => (focused = document.activeElement?.id));
document.addEventListener("htmx:afterSwap", ({ target }) => {
  showTrouble("");
  proposeSeeds();
  // A button that the swap disabled cannot keep the focus; its form takes it, never another button.
  const again = focused && document.getElementById(focused);
  if (again?.disabled) again.form?.focus({ preventScroll: true });
  const spoken = [...target.querySelectorAll("[data-announce]")].map((each) => each.textContent);
  if (spoken.length) announce(spoken.join(" "));
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    showTrouble(trouble.dataset.noAnswer);
    // The house may have seen that crowd seed, so it must not be used on a later round.
    const seed = document.getElementById("id_seed");
    if (seed) seed.value = randomSeed();
  });
}
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showTrouble(plain ? xhr.responseText : trouble.dataset.error.replace("{status}", xhr.status));
});

proposeSeeds();
