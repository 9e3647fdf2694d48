// A sitting is this tab's play, at every game. `rounds/sitting.html` shows its sums.
import { tappable } from "../ui/amounts.js";
import { byId, orNull } from "../ui/dom.js";

const STORED_AS = `fairhand.sitting.${document.body.dataset.account}`;
const REMEMBERED = 20;
const EMPTY = { counted: [], rounds: 0, staked: "0", paid: "0", expected: "0" };

let sitting = EMPTY;

function draw() {
  const [staked, paid, expected] = [sitting.staked, sitting.paid, sitting.expected].map(BigInt);
  const shown = {
    rounds: sitting.rounds,
    staked: tappable(staked),
    paid: tappable(paid),
    cost: tappable(-expected, { withSign: expected > 0n }),
    luck: tappable(paid - staked - expected, { withSign: true }),
  };
  for (const cell of document.querySelectorAll("[data-sitting]")) cell.replaceChildren(shown[cell.dataset.sitting]);
}

function keep(next) {
  sitting = next;
  draw();
  orNull(() => sessionStorage.setItem(STORED_AS, JSON.stringify(sitting)));
}

function recall() {
  sitting = orNull(() => JSON.parse(sessionStorage.getItem(STORED_AS))) ?? sitting;
  draw();
}

/** Adds a settled round, once however often it is told. Amounts are millionths; `expected` is its expected result, below zero. */
export function count({ id, stake, payout, expected }) {
  if (sitting.counted.includes(id)) return;
  const sum = (before, more) => String(BigInt(before) + BigInt(more));
  keep({
    counted: [id, ...sitting.counted].slice(0, REMEMBERED),
    rounds: sitting.rounds + 1,
    staked: sum(sitting.staked, stake),
    paid: sum(sitting.paid, payout),
    expected: sum(sitting.expected, expected),
  });
}

byId("sitting-reset")?.addEventListener("click", () => keep({ ...EMPTY, counted: sitting.counted }));
addEventListener("pageshow", recall); // Back can restore a page from before other games were played
recall();
