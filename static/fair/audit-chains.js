// Ties each chain bet's hash to its place on its chain.
import { walk } from "./crash.js";

export class Chains {
  #report;
  #proved;
  #mostLinks;
  #chains = new Map();

  constructor(report, proved, mostLinks) {
    [this.#report, this.#proved, this.#mostLinks] = [report, proved, mostLinks];
  }

  async check(bet) {
    const [report, { proof }] = [this.#report, bet];
    const chain = this.#chains.get(proof.terminating_hash) ?? this.#meet(bet);
    if (proof.salt !== chain.salt) {
      report.fail("salt", bet, `its salt is ${proof.salt}, but its chain's was ${chain.salt}.`);
    }
    if (proof.first_round !== chain.first) {
      report.fail("chain", bet, `its chain began at round ${chain.first}, not ${proof.first_round}.`);
      return "failed";
    }
    chain.last = Math.max(chain.last, bet.round);
    for (const other of this.#chains.values()) {
      if (other !== chain && other.first <= chain.last && chain.first <= other.last) {
        report.fail("chain_overlap", bet, `the chain ending in ${other.end} covers the same rounds.`);
      }
    }
    return this.#link(bet, chain.known);
  }

  #meet(bet) {
    const { terminating_hash: end, salt, salt_source: source, first_round: first } = bet.proof;
    const known = this.#proved.filter((link) => link.terminating_hash === end);
    const chain = { end, salt, first, last: bet.round, known: [{ position: 0, hash: end }, ...known] };
    this.#chains.set(end, chain);
    const compare = `compare its terminating hash, ${end}, with the one published.`;
    this.#report.add("note", "terminating_hash", bet, compare);
    if (source === "self") {
      this.#report.add("note", "self_salted", bet, "the house chose this chain's salt itself.");
    }
    return chain;
  }

  async #link(bet, known) {
    const own = { position: bet.round - bet.proof.first_round + 1, hash: bet.proof.hash };
    if (own.position < 1) {
      this.#report.fail("chain", bet, "it comes before its chain's first round.");
      return "failed";
    }
    const distance = (link) => Math.abs(link.position - own.position);
    const nearest = known.reduce((best, link) => (distance(link) < distance(best) ? link : best));
    const links = distance(nearest);
    if (links > this.#mostLinks) {
      const message = `it is ${links} links from a known hash, and the limit is ${this.#mostLinks}.`;
      this.#report.add("gap", "limit", bet, message);
      return "unverified";
    }
    const [later, earlier] = own.position > nearest.position ? [own, nearest] : [nearest, own];
    if ((await walk(later.hash, links)) !== earlier.hash) {
      const message = `its hash is not link ${own.position} from the terminating hash.`;
      this.#report.fail("chain", bet, message);
      return "failed";
    }
    known.push(own);
    return "verified";
  }
}
