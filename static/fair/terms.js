// What a bet is placed under, and the limits that hold in every game.
import { Unreadable, parseAmount, showAmount, smaller, stakeAsMoney } from "./amounts.js";

/** 1, or 100%, in the units of a multiplier and of an edge. */
export const ONE = 10_000n;

/** Something the rules do not allow. `code` is the finding that it becomes in an audit. */
export class Refused extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** A game or a version of the rules from a later release. */
export class UnknownRules extends Unreadable {}

/** The stake and terms of a round or a crash bet, as numbers. */
export function readBet({ stake, terms }) {
  if (terms?.rules !== 1) throw new UnknownRules("Only version 1 of the rules is known here.");
  const bet = {
    stake: parseAmount(stake, 2, "The stake"),
    edge: parseAmount(terms.edge, 2, "The edge"),
    maxProfit: parseAmount(terms.max_profit, 6, "The max profit"),
  };
  if (bet.edge > 500n) throw new Refused("terms", `An edge of ${terms.edge}% is above 5%.`);
  if (bet.maxProfit === 0n) throw new Refused("terms", "The max profit must be above 0.");
  if (bet.stake < 10n || bet.stake > 1_000_000n) {
    throw new Refused("terms", `A stake of ${stake} is outside 0.10 to 10,000.`);
  }
  return { ...bet, rtp: ONE - bet.edge, cap: stakeAsMoney(bet.stake) + bet.maxProfit };
}

export const payoutAt = (bet, multiplier) => smaller(bet.stake * multiplier, bet.cap);

export function requireWithinCap(bet, multiplier) {
  if (bet.stake * multiplier <= bet.cap) return;
  const times = showAmount(multiplier, 4);
  throw new Refused("terms", `A win at x${times} on this stake passes the max profit.`);
}

/** A limbo or crash target, in hundredths. */
export function readTarget(bet, text) {
  const target = parseAmount(text, 2, "The target");
  if (target < 101n || target > 100_000_000n) {
    throw new Refused("terms", `A target of ${text} is outside 1.01 to 1,000,000.`);
  }
  requireWithinCap(bet, target * 100n);
  return target;
}
