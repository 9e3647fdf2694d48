// A double tap is one move: the button just pressed rests until its result can have been seen.

const REST_MS = 300; // shorter than auto-play's pause
const WHEN_A_MOVE_BECOMES_A_BET_MS = 800;

let pressed = null;

function onClick(event) {
  if (event.target.closest("#game button[aria-disabled]")) event.preventDefault();
}
document.addEventListener("click", onClick, true);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("#game")) event.preventDefault();
});

document.addEventListener("htmx:beforeSend", ({ detail }) => (pressed = detail.requestConfig.triggeringEvent?.submitter?.id));

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const button = target.id === "game" && pressed && document.getElementById(pressed);
  if (!button?.matches?.("button:enabled")) return;
  button.setAttribute("aria-disabled", "true");
  setTimeout(() => button.removeAttribute("aria-disabled"), button.matches(".move[value=start]") ? WHEN_A_MOVE_BECOMES_A_BET_MS : REST_MS);
});
