// What the witness notes at the crash tables.
import { amountSent } from "../ui/amounts.js";
import { seedMeant } from "./compare.js";
import { facts } from "./games.js";

const PROMISES = ["commitment", "terminating_hash", "salt", "first_round"];

let table = null;

const pick = (from, names) => Object.fromEntries(names.filter((name) => name in from).map((name) => [name, from[name]]));
const rounds = () => [table?.round, table?.next].filter(Boolean);

/** What the stream shows now, of the chain and of the player's own bet. */
export function onTable(state, ownBet) {
  table = state;
  const slug = document.getElementById("table").dataset.table;
  const events = rounds()
    .filter((round) => round.terminating_hash)
    .map((round) => ({ type: "chain", ...pick(round, ["terminating_hash", "salt", "first_round", "last_round"]) }));
  const bet = table.bets.get(ownBet);
  if (bet && bet.round === table.round.number && table.round.stage !== "betting") {
    const { id, round, status, cashed_at, payout, seed } = bet;
    events.push({ type: "crash_shown", id, table: slug, round, status, cashed_at, payout, counted: seed, crash_point: table.round.crash_point });
  }
  return events;
}

export const actsOn = (sent) => ({ id: sent.bet });

export function onSend(sent) {
  const promises = new Map(rounds().map((round) => [round.number, pick(round, PROMISES)]));
  return () => {
    const { acted, bet } = facts() ?? {};
    if (!acted || sent.action !== "start") return [];
    const typed = { stake: amountSent(sent.stake), target: amountSent(sent.target), seed: seedMeant(sent.seed), logs_requests: true };
    return [{ type: "crash_bet", ...pick(bet, ["id", "table", "round"]), ...typed, promised: promises.get(bet.round) ?? null }];
  };
}

/** A result that the ticket shows, which may come before the stream's. */
export function onShow() {
  const { bet } = facts() ?? {};
  if (bet?.status !== "won" && bet?.status !== "lost") return [];
  return [{ type: "crash_shown", ...pick(bet, ["id", "table", "round", "status", "cashed_at", "payout"]), counted: null, crash_point: null }];
}
