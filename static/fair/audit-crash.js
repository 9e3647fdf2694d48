// Checks crash bets: the crash point from its proof, and the payout from the crash point.
import { parseAmount, showAmount } from "./amounts.js";
import { COUNTED_SEEDS, TABLE_EDGES, chainPoint, crowdPoint } from "./crash.js";
import { sha256 } from "./hashes.js";
import { requireProof } from "./record-shapes.js";
import { Refused, UnknownRules, payoutAt, readBet, readTarget } from "./terms.js";
import { phrase } from "./words.js";

const times = (hundredths) => `×${showAmount(hundredths, 2)}`;

export class CrashBets {
  #report;
  #chains;
  #seen = new Set();
  #crowdRounds = new Map(); // by server seed

  constructor(report, chains) {
    [this.#report, this.#chains] = [report, chains];
  }

  async check(record) {
    const report = this.#report;
    const { table, proof } = record;
    if (!Object.hasOwn(TABLE_EDGES, table)) throw new UnknownRules(phrase("This table is not known here."));
    if (this.#seen.has(`${table} ${record.round}`)) {
      report.fail("repeated_bet", record, phrase("there is a second bet on this round."));
    }
    this.#seen.add(`${table} ${record.round}`);
    const bet = readBet(record);
    if (bet.edge !== TABLE_EDGES[table]) {
      throw new Refused("terms", phrase("This table's edge is {edge}%.", { edge: showAmount(TABLE_EDGES[table], 2) }));
    }
    const target = readTarget(bet, record.target);
    if (record.status === "void") return this.#void(record);
    if (!proof) {
      report.add("gap", "no_proof", record, phrase("its proof is secret until the round has crashed."));
      return "unverified";
    }
    requireProof(record);
    const point = await (table === "chain"
      ? chainPoint(proof.hash, proof.salt)
      : crowdPoint(proof.server_seed, proof.client_seeds));
    report.expectAmount("crash_point", record, showAmount(point, 2));
    this.#settle(record, bet, target, point);
    return table === "chain" ? this.#chains.check(record) : this.#crowd(record);
  }

  #void(record) {
    this.#report.refunded(record);
    this.#report.expectAmount("cashed_at", record, null);
    if (record.table === "chain") this.#chains.voids.push(record);
    if (record.proof) this.#report.fail("status", record, phrase("it is void, yet its round crashed."));
    return "unverified";
  }

  #settle(record, bet, target, point) {
    const report = this.#report;
    const text = record.cashed_at ?? null;
    const cashed = text === null ? null : parseAmount(text, 2, phrase("The cash-out"));
    if (cashed === null && target <= point) {
      const reached = phrase("it reached {point}, but the target of {target} was not paid.", { point: times(point), target: times(target) });
      return report.fail("payout", record, reached);
    }
    if (cashed !== null && (cashed < 101n || cashed > point || cashed > target)) {
      const values = { cashed: times(cashed), target: times(target), point: times(point) };
      report.fail("cashed_at", record, phrase("a cash-out at {cashed} cannot follow from a target of {target} and a crash at {point}.", values));
    }
    const status = cashed === null ? "lost" : "won";
    if (record.status !== status) {
      report.fail("status", record, phrase("it is marked {stated}, but was {due}.", { stated: record.status, due: status }));
    }
    report.expectAmount("payout", record, showAmount(payoutAt(bet, (cashed ?? 0n) * 100n), 6));
  }

  async #crowd(record) {
    const report = this.#report;
    const { proof } = record;
    if ((await sha256(proof.server_seed)) !== proof.commitment) {
      report.fail("commitment", record, phrase("the revealed seed does not hash to its commitment."));
    }
    const seeds = proof.client_seeds;
    if (seeds.length > COUNTED_SEEDS || !seeds.every((seed) => /^[0-9a-f]{20}$/.test(seed))) {
      report.fail("seed", record, phrase("a round counts up to three seeds of 20 hex digits each."));
    } else if (seeds.length < COUNTED_SEEDS && !seeds.includes(record.seed)) {
      report.fail("seed", record, phrase("the seed {seed!s} was left out, though there was room.", { seed: record.seed }));
    }
    if (report.failed(record)) return "failed";
    const other = this.#crowdRounds.get(proof.server_seed);
    if (other === undefined) this.#crowdRounds.set(proof.server_seed, record.round);
    else report.fail("repeated_seed", record, phrase("its server seed serves round {other} too.", { other }));
    return "verified";
  }
}
