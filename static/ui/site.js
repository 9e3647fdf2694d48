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
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // There is no clipboard over plain HTTP, so leave the text selected instead.
    getSelection().selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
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
    showTrouble("No answer from the house. Check your connection and try again: a repeat never acts twice.");
    // The house may have seen that crowd seed, so it must not be used on a later round.
    const seed = document.getElementById("id_seed");
    if (seed) seed.value = randomSeed();
  });
}
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showTrouble(plain ? xhr.responseText : `The house answered with error ${xhr.status}. Reload the page.`);
});

proposeSeeds();
