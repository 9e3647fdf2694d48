// Checks seed pairs and the rounds played under them, in the order of the file.
import { Unreadable } from "./amounts.js";
import { isInDoubt } from "./client-seeds.js";
import { sha256 } from "./hashes.js";
import { replay, requireAllowed } from "./replay.js";
import { requireShape } from "./record-shapes.js";
import { seedPair } from "./stream.js";
import { phrase } from "./words.js";

function wrongDraw({ draw, stated, drawn }) {
  if (stated === undefined) return phrase("draw {draw} is missing, but the seeds give {drawn}.", { draw, drawn });
  if (drawn === undefined) return phrase("draw {draw} is {stated}, but the seeds give no such draw.", { draw, stated });
  return phrase("draw {draw} is {stated}, but the seeds give {drawn}.", { draw, stated, drawn });
}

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
    const report = this.#report;
    const before = this.#current?.pair;
    this.close();
    requireShape(pair);
    if (before && before.next_commitment !== pair.commitment) {
      report.fail("announced", pair, phrase("the commitment announced was {commitment}.", { commitment: before.next_commitment }));
    }
    if (this.#commitments.has(pair.commitment)) {
      report.fail("commitment", pair, phrase("an earlier pair has the same server seed."));
    }
    if (pair.rounds > 0 && pair.client_seed_source === "house") {
      report.add("note", "house_seed", pair, phrase("the house chose the client seed."));
    } else if (pair.rounds > 0 && this.#clientSeeds.has(pair.client_seed)) {
      report.add("note", "reused_seed", pair, phrase("the client seed was used before."));
    }
    this.#commitments.add(pair.commitment);
    this.#clientSeeds.add(pair.client_seed);
    this.#current = { pair, listed: 0, nextNonce: 0, voids: new Map(), ...(await this.#reveal(pair, savedRounds)) };
  }

  /** The pair's draws, and the best standing that a round under it can have. */
  async #reveal(pair, savedRounds) {
    if (typeof pair.server_seed !== "string") {
      const message = phrase("the server seed is still secret. Rotate it to check these rounds.");
      if (pair.rounds > 0) this.#report.add("gap", "secret_seed", pair, message);
      return { standing: "unverified" };
    }
    const hashed = await sha256(pair.server_seed);
    if (hashed === pair.commitment) {
      const draws = await seedPair(pair.server_seed, pair.client_seed);
      if (!(await isInDoubt(pair.client_seed, savedRounds, draws, this.#games))) return { standing: "verified", draws };
      const message = phrase("its rounds do not fit, but saving the file may have changed its client seed. Download it again.");
      this.#report.add("gap", "damaged", pair, message);
      return { standing: "unverified" };
    }
    const message = phrase("the revealed seed hashes to {hashed}, not to its commitment.", { hashed });
    this.#report.fail("commitment", pair, message);
    return { standing: "failed" };
  }

  /** Ends the pair in hand. Where the file stops inside it, its last rounds may be missing. */
  close({ cutShort = false } = {}) {
    const { pair, listed } = this.#current ?? {};
    this.#current = null;
    if (!pair || this.hasHoles || listed === pair.rounds || (cutShort && listed < pair.rounds)) return;
    const message = phrase("it states {stated} rounds, but {listed} are listed.", { stated: pair.rounds, listed });
    this.#report.fail("round_count", pair, message);
  }

  async round(round) {
    const report = this.#report;
    const current = this.#current;
    if (!current) throw new Unreadable(phrase("It has no readable seed pair before it."));
    current.listed++;
    requireShape(round);
    const due = current.nextNonce;
    current.nextNonce = round.nonce + 1;
    if ((round.commitment ?? current.pair.commitment) !== current.pair.commitment) {
      report.fail("commitment", round, phrase("it is not listed under the seed pair that it names."));
      return "failed";
    }
    if (round.nonce < due || (round.nonce > due && !this.hasHoles)) report.fail("nonce", round, phrase("nonce {due} was due here.", { due }));
    this.#noteTerms(round);
    // A game has one open round at a time, and the restore that voids it reveals its pair.
    if (current.voids.has(round.game)) report.playedPast(current.voids.get(round.game));
    current.voids.delete(round.game);
    const isRevealed = typeof current.pair.server_seed === "string";
    if (round.status === "void") {
      current.voids.set(round.game, round);
      report.refunded(round);
      if (!isRevealed) report.fail("void", round, phrase("it was made void under a secret seed, which a restore reveals."));
    } else if (round.status === "open" && isRevealed) {
      report.fail("open_round", round, phrase("it is still open, though its seed is revealed."));
    }
    const game = this.#games.get(round.game);
    if (current.draws) this.#compare(round, await replay(game, round, current.draws(round.nonce)));
    else await requireAllowed(game, round);
    return round.status === "void" && current.standing === "verified" ? "unverified" : current.standing;
  }

  #noteTerms(round) {
    const { edge, max_profit } = round.terms;
    const terms = `${edge} ${max_profit}`;
    if ((this.#terms.get(round.game) ?? terms) !== terms) {
      this.#report.add("note", "terms_changed", round, phrase("the terms changed to an edge of {edge}% and a max profit of {max_profit}.", { edge, max_profit }));
    }
    this.#terms.set(round.game, terms);
  }

  #compare(round, due) {
    const report = this.#report;
    const draws = Math.max(round.outcomes.length, due.outcomes.length);
    for (let index = 0; index < draws; index++) {
      const stated = round.outcomes[index];
      const drawn = due.outcomes[index];
      if (stated === drawn) continue;
      report.fail("outcome", round, wrongDraw({ draw: index + 1, stated, drawn }));
      break;
    }
    // Only an open round can be made void.
    if (due.status !== (round.status === "void" ? "open" : round.status)) {
      report.fail("status", round, phrase("it is marked {stated}, but replays as {due}.", { stated: round.status, due: due.status }));
    }
    report.expectAmount("multiplier", round, due.multiplier);
    if (round.status !== "void") report.expectAmount("payout", round, due.payout);
  }
}
