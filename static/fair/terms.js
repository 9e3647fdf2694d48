// What a bet is placed under, and the limits that hold in every game.
import { Unreadable, parseAmount, showAmount, smaller } from "./amounts.js";
import { fieldName } from "./names.js";
import { phrase } from "./words.js";

/** 1, or 100%, in the units of a multiplier and of an edge. */
export const ONE = 10_000n;
export const HIGHEST_TARGET = 100_000_000n;
const CENT = 10_000n;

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
export function readBet({ stake, terms }, versions = [1]) {
  if (!versions.includes(terms.rules)) throw new UnknownRules(phrase("Version {version} of the rules is not known here.", { version: terms.rules }));
  const money = parseAmount(stake, 6, phrase("The stake"));
  const edge = parseAmount(terms.edge, 2, phrase("The edge"));
  const maxProfit = parseAmount(terms.max_profit, 6, phrase("The max profit"));
  if (edge > 500n) throw new Refused("terms", phrase("An edge of {edge}% is above 5%.", { edge: terms.edge }));
  requireCents(phrase("A max profit"), maxProfit, 1n, 100_000_000_000n);
  requireCents(phrase("A stake"), money, 10n, 1_000_000n);
  return { version: terms.rules, stake: money / CENT, edge, rtp: ONE - edge, cap: money + maxProfit };
}

function requireCents(name, money, least, most) {
  if (money % CENT === 0n && money >= least * CENT && money <= most * CENT) return;
  const values = { name, amount: showAmount(money, 6), least: showAmount(least, 2), most: showAmount(most, 2) };
  throw new Refused("terms", phrase("{name} of {amount} is not whole cents from {least} to {most}.", values));
}

export function readChoice(params, name, choices) {
  if (choices.includes(params[name])) return params[name];
  const anyOf = choices.reduce((first, second) => phrase("{first} or {second}", { first, second }));
  throw new Unreadable(phrase("The {field} must be {choices}.", { field: fieldName(name), choices: anyOf }));
}

export const payoutAt = (bet, multiplier) => smaller(bet.stake * multiplier, bet.cap);

export function requireWithinCap(bet, multiplier) {
  if (bet.stake * multiplier <= bet.cap) return;
  const times = showAmount(multiplier, 4);
  throw new Refused("terms", phrase("A win at ×{times} on this stake passes the max profit.", { times }));
}

/** A limbo or crash target, in hundredths. */
export function readTarget(bet, text) {
  const target = parseAmount(text, 2, phrase("The target"));
  if (target < 101n || target > HIGHEST_TARGET) {
    throw new Refused("terms", phrase("A target of {target} is outside 1.01 to 1,000,000.", { target: text }));
  }
  requireWithinCap(bet, target * 100n);
  return target;
}
