// Keeps a one-draw game's price in step with its inputs.
import { say, worded } from "../fair/words.js";
import { ambiguity, chips, hundredths, percent, times } from "../ui/amounts.js";
import { byId } from "../ui/dom.js";

export const WHOLE = 10_000n;

const NO_SUCH_BET = {
  chance: say("No bet has that chance. Use a number such as 49.50."),
  multiplier: say("No bet pays that multiplier. Use a number such as 2.00."),
};

let current = null;

/** The bet that the form would place: {ways, of, multiplier}, or null while it makes no sense. */
export const quote = () => current;

/** The share of a stake that this bet costs, as [numerator, denominator]. */
const cost = ({ ways, of, multiplier }) => [of * WHOLE - ways * multiplier, of * WHOLE];

function offer({ ways, of, multiplier }) {
  const limit = BigInt(byId("price").dataset.maxProfit);
  const cents = hundredths(byId("id_stake").value) ?? 0n;
  const profit = cents * (multiplier - WHOLE); // hundredths times ten-thousandths are millionths
  if (profit > limit) return say("· over the max profit of {limit}", { limit: chips(limit) });
  return say("· {chance} for {pays}", { chance: `${percent(ways, of, 4)}%`, pays: times(multiplier, 4) });
}

function showQuote() {
  if (byId("quote")) byId("quote").textContent = current ? offer(current) : "";
  document.dispatchEvent(new Event("fairhand:quote"));
}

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
    complain(null);
    showQuote();
  };
  /** Replaces a chance or multiplier as typed with the nearest that can be bet on. */
  const settle = () => (unreadable ? complain(unreadable) : update(null));

  document.addEventListener("input", ({ target }) => {
    if (target.id === "id_stake") showQuote();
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
  error.textContent = id ? worded(ambiguity(byId(id).value)) || NO_SUCH_BET[id] : "";
  if (id) byId(id).focus();
}
