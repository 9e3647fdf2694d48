// Keeps a one-draw game's price in step with its inputs.
import { worded } from "../fair/words.js";
import { ambiguity, fixed, percent, shown } from "../ui/amounts.js";
import { say } from "./words.js";

export const WHOLE = 10_000n;
export const byId = (id) => document.getElementById(id);

let current = null;

/** The bet that the form would place: {ways, of, multiplier}, or null while it makes no sense. */
export const quote = () => current;

/** The share of a stake that this bet costs, as [numerator, denominator]. */
export const cost = ({ ways, of, multiplier }) => [of * WHOLE - ways * multiplier, of * WHOLE];

/**
 * `price(edited, rtp)` updates the other linked inputs after an edit, and returns the new quote.
 * The house is sent only the target, so an input marked `data-linked` must agree with it before a bet leaves.
 */
export function priceWith(price) {
  let unreadable = null;
  const update = (edited) => {
    current = price(edited, WHOLE - BigInt(byId("price").dataset.edge));
    unreadable = !current && byId(edited)?.matches("[data-linked]") ? edited : null;
    byId("true-edge").textContent = current ? `${percent(...cost(current), 4)}%` : "–";
    const offer = current && { chance: `${percent(current.ways, current.of, 4)}%`, pays: `×${shown(fixed(current.multiplier, 4))}` };
    if (byId("quote")) byId("quote").textContent = offer ? say(byId("quote"), "text", offer) : "";
    complain(null);
    document.dispatchEvent(new Event("fairhand:quote"));
  };
  /** Replaces a chance or multiplier as typed with the nearest that can be bet on. */
  const settle = () => (unreadable ? complain(unreadable) : update(null));

  document.addEventListener("input", ({ target }) => {
    if (target.id === "id_stake") document.dispatchEvent(new Event("fairhand:quote"));
    else if (target.closest("#game")) update(target.id);
  });
  document.addEventListener("change", ({ target }) => target.matches("[data-linked]") && !unreadable && update(null));
  document.addEventListener("htmx:confirm", (event) => {
    if (event.detail.triggeringEvent?.submitter?.value !== "start") return;
    settle();
    if (unreadable) event.preventDefault();
  });
  document.addEventListener("htmx:afterSwap", () => update(null));
  addEventListener("pageshow", () => unreadable || update(null)); // Back restores a form's choices without an event
  update(null);
}

function complain(id) {
  for (const input of document.querySelectorAll("[data-linked]")) input.ariaInvalid = input.id === id ? "true" : null;
  const error = byId("linked-error");
  if (!error) return;
  error.textContent = id ? worded(ambiguity(byId(id).value)) || byId(id).dataset.linked : "";
  if (id) byId(id).focus();
}
