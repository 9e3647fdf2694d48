// Takes the house's signed notes into the log: pins its key, checks each signature, and fetches those that did not arrive.
import { judge } from "../fair/judge.js";
import { checkSignature, namesKey, readReceipt, splitNotes } from "../fair/notes.js";
import { phrase } from "../fair/words.js";
import { failures, gamesIn } from "./checks.js";
import { bearingOn, differences, heldUpTo, pinOf, receiptsIn, signedIn, unsigned } from "./receipts.js";
import { precedes, restoresIn, surviving } from "./restores.js";

const failed = (findings, more) => (findings.length ? [{ type: "checked", subject: "receipts", rounds: 0, not_seen: 0, findings, ...more }] : []);
const failure = (code, message, more) => failed([{ code, message }], more);
const keyId = (key) => key.split("+")[1];

export class Keeper {
  lacksEd25519 = false;

  /** `events()` gives the whole log, and `note(events, at)` adds to it. */
  constructor(account, events, note) {
    Object.assign(this, { account, events, note });
  }

  get keys() {
    return [...new Set(this.events().flatMap(({ type, key }) => (type === "key" ? [key] : [])))];
  }

  /** Takes in a page's facts, then asks for what is lacking. `always` asks even if nothing seems to be. */
  async take(facts, always = false) {
    const { signed, now } = facts ?? {};
    if (signed) {
      const { key, epoch, serial, receipts } = signed;
      if (!pinOf(this.events())) this.note([{ type: "key", key, epoch, serial }], now);
      this.note([{ type: "key", key }, ...this.changed(key)]);
      if (receipts.length) await this.signer(receipts[0], [key]); // learns whether the browser can, on every page
      // A note under an earlier key waits for the file that lists that key.
      await this.keep(receipts, { canWait: true });
    }
    // Taken before asking, so that all of it happened before the house's answer.
    const seen = this.events();
    if ((always || this.lacking(signed, now, seen)) && (await this.catchUp(signed, now))) {
      const lack = this.lacking(signed, now, seen);
      if (lack && (await this.isSignedIn())) this.note(failure("receipt_missing", lack));
    }
    this.note(failed(failures(differences(this.account, surviving(this.events()), this.epoch(signed, now)))));
  }

  /** Has the house sign how a pair or bet stands now. Gives the failure that this proves, if any. */
  async statements(kind, subject) {
    const { notes } = (await this.ask(`/account/evidence.txt?${kind}=${subject}`)) ?? { notes: [] };
    return this.keep(notes, { quietly: true });
  }

  /** A pair rewritten whole hides its rounds under the commitment that it was revealed with. */
  async askAboutStrangePairs() {
    const pairs = signedIn(this.events()).map(({ record }) => record).filter(({ type }) => type === "pair");
    const times = (commitment) => pairs.filter((pair) => pair.commitment === commitment).length;
    for (const { commitment, server_seed, rounds } of pairs) {
      if (server_seed && rounds && times(commitment) === 1) await this.statements("pair", commitment);
    }
  }

  /** The judge's answer on these notes, or on all that the log holds. */
  async judged(signed = signedIn(this.events())) {
    return judge(signed.map(({ note }) => note), this.keys, await gamesIn(signed.map(({ record }) => record)));
  }

  changed(key) {
    const pinned = pinOf(this.events()).key;
    if (key === pinned) return [];
    const values = { was: keyId(pinned), is: keyId(key) };
    return failure("key_changed", phrase("The house's signing key changed from {was} to {is}. A house may replace its key, but must go on listing the old one at /fair/keys.", values));
  }

  /** The present epoch. A page can be older than the last restore. */
  epoch(signed, now) {
    const last = restoresIn(this.events()).at(-1);
    if (last && (!signed || precedes(now, last))) return last.epoch;
    return signed?.epoch ?? pinOf(this.events())?.epoch;
  }

  /** Words for the first receipt that the house owes, by its own count or for an act among `seen`. */
  lacking(signed, now, seen) {
    const [events, epoch] = [this.events(), this.epoch(signed, now)];
    const held = heldUpTo(epoch, events);
    if (signed && signed.epoch === epoch && held < signed.serial) return phrase("The house has not given receipt {serial}, though it counts further.", { serial: held + 1 });
    const isNew = receiptsIn(events).some((each) => each.epoch !== epoch);
    if (isNew && !restoresIn(events).some((each) => each.epoch === epoch)) return phrase("The house began its receipts anew, and gave no receipt for a restored backup.");
    const earlier = new Set(seen);
    if (unsigned(surviving(events), epoch).some((event) => earlier.has(event))) return phrase("The house accepted a bet, move or rotation here, and has given no receipt for it.");
  }

  /** Whether the house answered. It is asked again while that brings more, as after a restore. */
  async catchUp(signed, now) {
    const after = () => heldUpTo(this.epoch(signed, now), this.events());
    for (let asked = null; asked !== after(); ) {
      asked = after();
      const epoch = this.epoch(signed, now);
      const file = await this.ask(`/account/receipts.txt?after=${asked}`);
      if (!file) return false;
      await this.keep(file.notes);
      if (epoch !== this.epoch(signed, now)) asked = null;
      else if (!this.lacking(signed, now, this.events())) break;
    }
    return true;
  }

  async ask(address) {
    const answer = await fetch(address, { redirect: "manual" });
    if (!answer.ok) return null;
    const file = splitNotes(await answer.text());
    if (!pinOf(this.events())) return null; // a page with facts comes first
    this.note(file.keys.map((key) => ({ type: "key", key })));
    return file;
  }

  /** An empty answer may be that of another account, which has signed in since. */
  async isSignedIn() {
    const answer = await fetch("/account/evidence.jsonl?bet=0", { redirect: "manual" });
    return answer.ok && JSON.parse((await answer.text()).split("\n")[0]).account === this.account;
  }

  /** The key that signed a note; null where the browser cannot tell; undefined if none did. */
  async signer(note, keys) {
    for (const key of keys) {
      const isGood = crypto.subtle ? await checkSignature(note, key) : null;
      this.lacksEd25519 ||= isGood === null;
      if (isGood !== false) return isGood && key;
    }
  }

  /** Keeps the notes that are new and well signed, and judges them beside those that bear on them. */
  async keep(notes, { canWait = false, quietly = false } = {}) {
    const held = new Set(signedIn(this.events()).map(({ note }) => note));
    const [pin, keys, kept, faults] = [pinOf(this.events()), this.keys, [], []];
    for (const note of notes.filter((each) => !held.has(each))) {
      const [key, receipt] = [await this.signer(note, keys), readable(note)];
      if (key === undefined || !receipt) {
        if (canWait && receipt && !keys.some((each) => namesKey(note, each))) continue;
        faults.push(...failure("signature", phrase("The house sent a receipt that does not bear its signature."), { evidence: [note] }));
      } else if (receipt.account === this.account) {
        kept.push({ type: "receipt", note });
        const isEarlier = receipt.record.type === "restore" || receipt.epoch !== pin.epoch || receipt.serial <= pin.serial;
        if (key && !isEarlier) faults.push(...this.changed(key));
      }
    }
    this.note([...kept, ...faults]);
    // A crash bet's proof is checked by itself, where earlier walks along the chain are remembered.
    const judgeable = (signed) => signed.filter(({ record }) => !record.proof);
    const fresh = judgeable(signedIn(kept));
    if (!fresh.length || this.lacksEd25519) return [];
    const { proven, summary } = await this.judged(judgeable(bearingOn(fresh, this.events())));
    const proved = proven ? failure("proven", summary) : [];
    if (!quietly) this.note(proved);
    return proved;
  }
}

function readable(note) {
  try {
    return readReceipt(note);
  } catch {
    return null;
  }
}
