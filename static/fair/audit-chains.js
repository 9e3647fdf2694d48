// Ties each chain bet's hash to its place on its chain.
import { LONGEST_CHAIN, walk } from "./crash.js";
import { sha256OfHex } from "./hashes.js";
import { phrase } from "./words.js";

export class Chains {
  #report;
  #proved;
  #mostLinks;
  #chains = new Map();
  voids = [];

  constructor(report, proved, mostLinks) {
    [this.#report, this.#proved, this.#mostLinks] = [report, proved, mostLinks];
  }

  async check(bet) {
    const report = this.#report;
    const { proof } = bet;
    const signature = proof.salt_signature;
    if (signature && !(/^[0-9a-f]{96}$/i.test(signature) && (await sha256OfHex(signature)) === proof.salt)) {
      report.fail("salt", bet, phrase("its salt is not the hash of the drand signature that comes with it."));
    }
    // A bet that has failed must not set the salt that later bets are held to.
    if (report.failed(bet) && !this.#chains.has(proof.terminating_hash)) return "failed";
    const chain = this.#chains.get(proof.terminating_hash) ?? this.#meet(bet);
    if (proof.salt !== chain.salt) {
      report.fail("salt", bet, phrase("its salt is {stated!s}, but its chain's was {due!s}.", { stated: proof.salt, due: chain.salt }));
    }
    if (proof.first_round !== chain.first) {
      report.fail("chain", bet, phrase("its chain began at round {due}, not {stated}.", { due: chain.first, stated: proof.first_round }));
      return "failed";
    }
    const announced = proof.last_round ?? null;
    if (announced !== null) {
      if (bet.round > announced) report.fail("chain", bet, phrase("its chain was announced to end at round {announced}.", { announced }));
      if (announced - chain.first >= LONGEST_CHAIN) report.fail("chain", bet, phrase("its chain is longer than any can be."));
      if (announced !== (chain.announced ?? announced)) {
        report.fail("chain", bet, phrase("its chain was to end at round {due}, not {stated}.", { due: chain.announced, stated: announced }));
      }
    }
    chain.last = Math.max(chain.last, bet.round);
    const standing = await this.#link(bet, chain.known);
    if (report.failed(bet) && chain.met === bet) this.#chains.delete(chain.end);
    return standing;
  }

  close() {
    const chains = [...this.#chains.values()].sort((a, b) => a.first - b.first);
    for (const bet of this.voids) {
      // A restore retires the chain in play.
      if (bet.round < chains.findLast(({ first }) => first <= bet.round)?.last) this.#report.playedPast(bet);
    }
    chains.slice(1).forEach((chain, index) => {
      if (chain.first > chains[index].last) return;
      this.#report.fail("chain_overlap", chain.met, phrase("the chain ending in {end} covers the same rounds.", { end: chains[index].end }));
    });
  }

  #meet(bet) {
    const { terminating_hash: end, salt, salt_source: source, first_round: first, last_round: announced } = bet.proof;
    const known = this.#proved.filter((link) => link.terminating_hash === end);
    const chain = { end, salt, first, announced, last: bet.round, met: bet, known: [{ position: 0, hash: end }, ...known] };
    this.#chains.set(end, chain);
    const compare = phrase("compare its terminating hash, {end}, with the one published.", { end });
    this.#report.add("note", "terminating_hash", bet, compare);
    if (source === "self") {
      this.#report.add("note", "self_salted", bet, phrase("the house chose this chain's salt itself."));
    } else if (source) {
      const unchecked = bet.proof.salt_signature
        ? phrase("not checked here: that drand signed its salt as {source!s}. An audit on the site checks that.", { source })
        : phrase("not checked: that its salt comes from {source!s}. Nothing here proves that, so look it up there.", { source });
      this.#report.add("note", "salt_unchecked", bet, unchecked);
    }
    return chain;
  }

  async #link(bet, known) {
    const own = { position: bet.round - bet.proof.first_round + 1, hash: bet.proof.hash };
    if (own.position < 1 || own.position > LONGEST_CHAIN) {
      this.#report.fail("chain", bet, phrase("its number does not fit its chain's first round."));
      return "failed";
    }
    const distance = (link) => Math.abs(link.position - own.position);
    const nearest = known.reduce((best, link) => (distance(link) < distance(best) ? link : best));
    const links = distance(nearest);
    if (links > this.#mostLinks) {
      const message = phrase("it is {links} links from a known hash, and the limit is {most}.", { links, most: this.#mostLinks });
      this.#report.add("gap", "limit", bet, message);
      return "unverified";
    }
    const [later, earlier] = own.position > nearest.position ? [own, nearest] : [nearest, own];
    if ((await walk(later.hash, links)) !== earlier.hash) {
      const message = phrase("its hash is not link {position} from the terminating hash.", { position: own.position });
      this.#report.fail("chain", bet, message);
      return "failed";
    }
    known.push(own);
    return "verified";
  }
}
