// The fields that each record needs, so that damage is told apart from a false claim.
import { Unreadable } from "./amounts.js";

const text = (value) => typeof value === "string";
const hash = (value) => text(value) && /^[0-9a-f]{64}$/.test(value);
const count = (value) => Number.isSafeInteger(value) && value >= 0;
const texts = (value) => Array.isArray(value) && value.every(text);
const object = (value) => typeof value === "object" && value !== null;
const optional = (fits) => (value) => value === null || value === undefined || fits(value);
const oneOf = (...choices) => (value) => choices.includes(value);
const status = oneOf("open", "won", "lost", "void");

const SHAPES = {
  pair: {
    commitment: hash,
    next_commitment: hash,
    client_seed: text,
    server_seed: optional(text),
    rounds: count,
  },
  round: {
    commitment: hash,
    nonce: count,
    game: text,
    terms: object,
    params: object,
    moves: texts,
    outcomes: texts,
    status,
  },
  crash_bet: {
    table: oneOf("chain", "crowd"),
    round: count,
    terms: object,
    seed: optional(text),
    status,
    proof: optional(object),
  },
  chain: { hash, salt: text, terminating_hash: hash, first_round: count },
  crowd: { commitment: hash, server_seed: text, client_seeds: texts },
  end: { records: count },
};

export function requireShape(kind, record) {
  for (const [field, fits] of Object.entries(SHAPES[kind])) {
    if (!fits(record[field])) throw new Unreadable(`The field "${field}" is missing or damaged.`);
  }
}
