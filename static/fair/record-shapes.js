// The fields of each record, so that damage is told apart from a false claim. Others are ignored.
import { Unreadable, parseAmount } from "./amounts.js";
import { phrase } from "./words.js";

const text = (value) => typeof value === "string";
const hash = (value) => text(value) && /^[0-9a-f]{64}$/.test(value);
const seed = (value) => text(value) && [...value].length <= 1_024 && !value.includes("\0");
const count = (value) => Number.isSafeInteger(value) && value >= 0;
const amount = (places) => (value, field) => parseAmount(value, places, phrase("The field \"{field!s}\"", { field })) >= 0n;
const list = (fits) => (value) => Array.isArray(value) && value.length <= 2_000 && value.every(fits);
const object = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const optional = (fits) => (value, field) => value === null || value === undefined || fits(value, field);
const shaped = (shape) => (value) => object(value) && requireFields(shape, value);
const allOptional = (shape) => Object.fromEntries(Object.entries(shape).map(([field, fits]) => [field, optional(fits)]));

const PROOFS = {
  chain: { hash, salt: seed, terminating_hash: hash, first_round: count },
  crowd: { commitment: hash, server_seed: seed, client_seeds: list(seed) },
};
const WAGER = {
  terms: shaped({ rules: count, edge: amount(2), max_profit: amount(6) }),
  stake: amount(6),
  status: text,
  ...allOptional({ id: text, at: text, payout: amount(6) }),
};
const RECORDS = {
  header: allOptional({ exported_at: text, account: text, keys: list(text) }),
  grant: { amount: amount(6), at: optional(text) },
  pair: {
    commitment: hash,
    next_commitment: hash,
    client_seed: seed,
    rounds: count,
    ...allOptional({ client_seed_source: text, server_seed: seed }),
  },
  round: {
    ...WAGER,
    nonce: count,
    game: text,
    params: (value) => object(value) && Object.values(value).every(text),
    moves: list(text),
    outcomes: list(text),
    ...allOptional({ commitment: text, multiplier: amount(4) }),
  },
  crash_bet: {
    ...WAGER,
    table: text,
    round: count,
    target: amount(2),
    ...allOptional({ seed: text, cashed_at: amount(2), crash_point: amount(2) }),
    proof: optional(shaped(allOptional({ ...PROOFS.chain, ...PROOFS.crowd, salt_source: text, salt_signature: text, last_round: count }))),
  },
  end: { records: count, balance: amount(6), signature: optional(text) },
};
const RECEIPT = {
  account: text,
  epoch: text,
  serial: count,
  at: text,
  balance: amount(6),
  next_commitment: (value) => value === null || text(value),
  record: (value) => object(value) && text(value.type),
  statement: (value) => typeof value === "boolean",
};
const SIGNED = {
  grant: RECORDS.grant,
  pair: RECORDS.pair,
  round: RECORDS.round,
  crash_bet: RECORDS.crash_bet,
  restore: { previous_epoch: text, last_serial: count },
  handover: { old: text, new: text },
  export: { sha256: text },
};

function requireFields(shape, record) {
  for (const [field, fits] of Object.entries(shape)) {
    if (!fits(record[field], field)) throw new Unreadable(phrase("The field \"{field!s}\" is missing or damaged.", { field }));
  }
  return true;
}

export const isKnown = (record) => Object.hasOwn(RECORDS, record.type);
export const requireShape = (record) => requireFields(RECORDS[record.type], record);

/** A record of a type that is not known here may hold anything. */
export function requireReceipt(receipt) {
  requireFields(RECEIPT, receipt);
  if (Object.hasOwn(SIGNED, receipt.record.type)) requireFields(SIGNED[receipt.record.type], receipt.record);
}

/** What a bet at a known table must have once its round has crashed. */
export function requireProof(bet) {
  requireFields({ proof: shaped(PROOFS[bet.table]), crash_point: text }, bet);
}
