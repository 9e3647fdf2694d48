// What findings call a record, its table and its fields.
import { joined, phrase } from "./words.js";

const MOST_NAMED = 10;
const TABLES = { chain: phrase("chain table"), crowd: phrase("crowd table") };
const FIELDS = {
  cashed_at: phrase("cashed at"),
  client_seed: phrase("client seed"),
  commitment: phrase("commitment"),
  crash_point: phrase("crash point"),
  edge: phrase("edge"),
  first_round: phrase("first round"),
  game: phrase("game"),
  max_profit: phrase("max profit"),
  moves: phrase("moves"),
  multiplier: phrase("multiplier"),
  next_commitment: phrase("next commitment"),
  nonce: phrase("nonce"),
  outcome: phrase("outcome"),
  outcomes: phrase("outcomes"),
  params: phrase("params"),
  payout: phrase("payout"),
  pricing: phrase("pricing"),
  proof: phrase("proof"),
  round: phrase("round"),
  rounds: phrase("rounds"),
  rules: phrase("rules"),
  side: phrase("side"),
  stake: phrase("stake"),
  status: phrase("status"),
  table: phrase("table"),
  target: phrase("target"),
  terminating_hash: phrase("terminating hash"),
  terms: phrase("terms"),
};

export const fieldName = (key) => (Object.hasOwn(FIELDS, key) ? FIELDS[key] : key.replace("_", " "));
export const tableName = (slug) => (Object.hasOwn(TABLES, slug) ? TABLES[slug] : `${slug} table`);

export function nameOf({ type, game, nonce, table, round, commitment }, games) {
  if (type === "round") return phrase("{game}, nonce {nonce}", { game: games.get(game)?.name ?? phrase("Round"), nonce });
  if (type === "crash_bet") return phrase("Crash, {table}, round {round}", { table: tableName(table), round });
  if (type === "pair") return phrase("Seed pair {commitment!s}", { commitment: String(commitment).slice(0, 12) });
  return phrase("The export");
}

/** The first few names, and how many more there are. */
export function someOf(names) {
  const more = names.length > MOST_NAMED && phrase("and {count} more", { count: names.length - MOST_NAMED });
  return joined([...names.slice(0, MOST_NAMED), more], "; ");
}
