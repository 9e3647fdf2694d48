// Checks seed pairs and the rounds played under them, in the order of the file.
import { Unreadable } from "./amounts.js";
import { isInDoubt } from "./client-seeds.js";
import { sha256 } from "./hashes.js";
import { replay, requireAllowed } from "./replay.js";
import { requireShape } from "./shapes.js";
import { seedPair } from "./stream.js";

export class Pairs {
  hasHoles = false; // a record of unknown type may have been a round
  #report;
  #games;
  #current = null;
  #commitments = new Set();
  #clientSeeds = new Set();
  #terms = new Map();

  constructor(report, games) {
    [this.#report, this.#games] = [report, games];
  }

  /** `savedRounds` are its rounds, unless its client seed is known not to have been changed by saving. */
  async open(pair, savedRounds) {
    const [report, before] = [this.#report, this.#current?.pair];
    this.close();
    requireShape(pair);
    if (before && before.next_commitment !== pair.commitment) {
      report.fail("announced", pair, `the commitment announced was ${before.next_commitment}.`);
    }
    if (this.#commitments.has(pair.commitment)) {
      report.fail("commitment", pair, "an earlier pair has the same server seed.");
    }
    if (pair.rounds > 0 && pair.client_seed_source === "house") {
      report.add("note", "house_seed", pair, "the house chose the client seed.");
    } else if (pair.rounds > 0 && this.#clientSeeds.has(pair.client_seed)) {
      report.add("note", "reused_seed", pair, "the client seed was used before.");
    }
    this.#commitments.add(pair.commitment);
    this.#clientSeeds.add(pair.client_seed);
    this.#current = { pair, listed: 0, nextNonce: 0, voids: new Map(), ...(await this.#reveal(pair, savedRounds)) };
  }

  /** The pair's draws, and the best standing that a round under it can have. */
  async #reveal(pair, savedRounds) {
    if (typeof pair.server_seed !== "string") {
      const message = "the server seed is still secret. Rotate it to check these rounds.";
      if (pair.rounds > 0) this.#report.add("gap", "secret_seed", pair, message);
      return { standing: "unverified" };
    }
    const hashed = await sha256(pair.server_seed);
    if (hashed === pair.commitment) {
      const draws = await seedPair(pair.server_seed, pair.client_seed);
      if (!(await isInDoubt(pair.client_seed, savedRounds, draws, this.#games))) return { standing: "verified", draws };
      const message = "its rounds do not fit, but saving the file may have changed its client seed. Download it again.";
      this.#report.add("gap", "damaged", pair, message);
      return { standing: "unverified" };
    }
    const message = `the revealed seed hashes to ${hashed}, not to its commitment.`;
    this.#report.fail("commitment", pair, message);
    return { standing: "failed" };
  }

  /** Ends the pair in hand. Where the file stops inside it, its last rounds may be missing. */
  close({ cutShort = false } = {}) {
    const { pair, listed } = this.#current ?? {};
    this.#current = null;
    if (!pair || this.hasHoles || listed === pair.rounds || (cutShort && listed < pair.rounds)) return;
    const message = `it states ${pair.rounds} rounds, but ${listed} are listed.`;
    this.#report.fail("round_count", pair, message);
  }

  async round(round) {
    const [report, current] = [this.#report, this.#current];
    if (!current) throw new Unreadable("It has no readable seed pair before it.");
    current.listed++;
    requireShape(round);
    const due = current.nextNonce;
    current.nextNonce = round.nonce + 1;
    if ((round.commitment ?? current.pair.commitment) !== current.pair.commitment) {
      report.fail("commitment", round, "it is not listed under the seed pair that it names.");
      return "failed";
    }
    if (round.nonce < due || (round.nonce > due && !this.hasHoles)) report.fail("nonce", round, `nonce ${due} was due here.`);
    this.#noteTerms(round);
    // A game has one open round at a time, and the restore that voids it reveals its pair.
    if (current.voids.has(round.game)) report.playedPast(current.voids.get(round.game));
    current.voids.delete(round.game);
    const isRevealed = typeof current.pair.server_seed === "string";
    if (round.status === "void") {
      current.voids.set(round.game, round);
      report.refunded(round);
      if (!isRevealed) report.fail("void", round, "it was made void under a secret seed, which a restore reveals.");
    } else if (round.status === "open" && isRevealed) {
      report.fail("open_round", round, "it is still open, though its seed is revealed.");
    }
    const game = this.#games.get(round.game);
    if (current.draws) this.#compare(round, await replay(game, round, current.draws(round.nonce)));
    else await requireAllowed(game, round);
    return round.status === "void" && current.standing === "verified" ? "unverified" : current.standing;
  }

  #noteTerms(round) {
    const terms = `an edge of ${round.terms.edge}% and a max profit of ${round.terms.max_profit}`;
    if ((this.#terms.get(round.game) ?? terms) !== terms) {
      this.#report.add("note", "terms_changed", round, `the terms changed to ${terms}.`);
    }
    this.#terms.set(round.game, terms);
  }

  #compare(round, due) {
    const report = this.#report;
    const draws = Math.max(round.outcomes.length, due.outcomes.length);
    for (let index = 0; index < draws; index++) {
      const [stated, drawn] = [round.outcomes[index], due.outcomes[index]];
      if (stated === drawn) continue;
      const message = `draw ${index + 1} is ${stated ?? "missing"}, but the seeds give`;
      report.fail("outcome", round, `${message} ${drawn ?? "no such draw"}.`);
      break;
    }
    // Only an open round can be made void.
    if (due.status !== (round.status === "void" ? "open" : round.status)) {
      report.fail("status", round, `it is marked ${round.status}, but replays as ${due.status}.`);
    }
    report.expectAmount("multiplier", round, due.multiplier);
    if (round.status !== "void") report.expectAmount("payout", round, due.payout);
  }
}
