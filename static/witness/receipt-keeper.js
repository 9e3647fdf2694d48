// Takes the house's signed notes into the log: pins its key, checks each signature, and fetches those that did not arrive.
import { isAfter, isHandover } from "../fair/handovers.js";
import { judge } from "../fair/judge.js";
import { checkSignature, namesKey, readKey, splitNotes } from "../fair/notes.js";
import { phrase } from "../fair/words.js";
import { orNull } from "../ui/dom.js";
import { failed, failures, gamesIn, linksProved, unchecked, withoutFalseAlarms } from "./checks.js";
import { handoversIn, keyChanged, keyId, keyInForce } from "./keys.js";
import { bearingOn, differences, heldUpTo, malformedIn, pinOf, readOnce, readable, receiptsIn, shelfIn, signedIn, unsigned, withoutRepeats } from "./receipts.js";
import { precedes, restoresIn, surviving } from "./restores.js";
import { fileOf } from "./shelf.js";
import { piecesOf, slicesOf } from "./slices.js";

// A longer walk along a chain is left to `check`, so that it holds up no receipt.
const SHORT_WALK = 1_000;
const OVERLAP = 10;

const failure = (code, message, more) => failed("receipts", [{ code, message }], more);
// Half a surrogate pair would make the downloaded log unreadable, so such a note is kept as its JSON.
const asEvidence = (note) => ({ evidence: [typeof note === "string" && !/\p{Surrogate}/u.test(note) ? note : String(JSON.stringify(note))] });
const malformed = (note) => failure("malformed", phrase("The house sent a malformed receipt, which could never serve as proof."), asEvidence(note));

export class ReceiptKeeper {
  lacksEd25519 = false;

  /** `note(events, at)` adds to the log. */
  constructor(log, note) {
    Object.assign(this, { account: log.account, log, note });
  }

  events() {
    return withoutFalseAlarms(this.log.events);
  }

  /** A key that is refused signs nothing, so its notes raise the alarm. */
  get keys() {
    return [...new Set(this.events().flatMap(({ type, key }) => (type === "key" ? [key] : [])))].filter((key) => orNull(() => readKey(key)));
  }

  /** Takes in a page's facts, then asks for what is lacking. `always` asks even if nothing seems to be. */
  async take(facts, always = false) {
    const { signed, now } = facts ?? {};
    this.note(malformedIn(this.events()).flatMap(malformed));
    if (signed) {
      const { key, epoch, serial, receipts } = signed;
      if (!pinOf(this.events())) this.note([{ type: "key", key, epoch, serial }], now);
      if (!(await this.seekHandover(signed, now))) return;
      this.note([{ type: "key", key }, ...this.changed(key, { epoch, serial, at: now?.replace(/\.\d+/, "") })]);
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
    await this.settle(this.epoch(signed, now));
  }

  /** Holds what is open against its receipts, and shelves each wager on which nothing more is due. Gives whether the log could be read. */
  async settle(present) {
    const isRead = await this.log.loadPart();
    const { events } = this.log;
    const standing = surviving(this.events());
    const epoch = (!this.log.isPartial && present) || this.epoch();
    this.note(failed("receipts", failures(differences(this.account, standing, epoch))));
    const told = events.filter(({ findings, cannot_tell }) => findings?.length || cannot_tell?.length);
    if (isRead) await this.log.shelveBut([...unchecked(standing).bet, ...[...told, ...unsigned(events, epoch)].map(fileOf)]);
    return this.log.isPartial ? this.settle(present) : isRead;
  }

  /** Has the house sign how a pair or bet stands now. `isTold`: it has failed already, and one cheat is not told twice. */
  async statements(kind, subject, isTold) {
    const file = await this.ask(`/account/evidence.txt?${kind}=${subject}`);
    if (file) await this.keep(file.notes, { isTold });
  }

  /** A pair rewritten whole hides its rounds under the commitment that it was revealed with. */
  async askAboutStrangePairs() {
    const pairs = signedIn(this.events()).map(({ record }) => record).filter(({ type }) => type === "pair");
    const times = (commitment) => pairs.filter((pair) => pair.commitment === commitment).length;
    for (const { commitment, server_seed, rounds } of pairs) {
      if (server_seed && rounds && times(commitment) === 1) await this.statements("pair", commitment, true);
    }
  }

  async judged(signed, options = {}) {
    return judge(signed.map(({ note }) => note), this.keys, await gamesIn(signed.map(({ record }) => record)), options);
  }

  /** The judge's answer on all the notes that the log holds. */
  async judgedWhole() {
    const events = await this.log.whole();
    for await (const some of slicesOf(events)) signedIn(some); // parsed here, a few at a time
    return this.judged(signedIn(events));
  }

  /** The failure that these new notes prove, beside the logged ones that bear on them. */
  async provenBy(admitted) {
    const fresh = signedIn(admitted);
    if (!fresh.length || this.lacksEd25519) return [];
    const inHand = this.events();
    const options = { mostLinks: SHORT_WALK, proved: linksProved(inHand) };
    const pairsIn = (signed) => signed.filter(({ record }) => record.type === "pair");
    const bearing = bearingOn(fresh, [...inHand, ...admitted]);
    const stateOf = ({ epoch, record }) => `${epoch} ${JSON.stringify(record)}`;
    const known = new Set(pairsIn(signedIn(inHand)).map(stateOf));
    const { log } = this;

    // News of a pair bears on all its rounds. Each batch overlaps the last, so that a skipped nonce shows.
    async function* batches() {
      yield bearing;
      for (const { record } of pairsIn(fresh).filter((pair) => !known.has(stateOf(pair)))) {
        let overlap = [];
        for await (const shelved of log.under(record.commitment)) {
          yield [...pairsIn(bearing), ...overlap, ...signedIn(shelved)];
          overlap = signedIn(shelved).slice(-OVERLAP);
        }
      }
    }
    for await (const signed of batches()) {
      const { proven, summary } = await this.judged(signed, options);
      if (proven) return failure("proven", summary);
    }
    return [];
  }

  /** The failure, if `key` was not the house's at that `place` in the order. */
  changed(key, place) {
    const events = this.events();
    if (key === keyInForce(events)) return [];
    const end = handoversIn(events).find(({ old }) => old === key);
    if (!end) return failure("key_changed", keyChanged(pinOf(events).key, key));
    if (!isAfter(place, { ...end, at: end.signed_at })) return [];
    return failure("retired_key", phrase("The house's key {key!s} was used after it had handed over to another. It may have leaked.", { key: keyId(key) }));
  }

  /** Asks what leads to a page's key, if that is new here. Gives false if the house did not answer. */
  async seekHandover({ key, epoch }, now) {
    const isKnown = () => key === keyInForce(this.events()) || handoversIn(this.events()).some(({ old }) => old === key);
    if (!isKnown()) await this.follow(signedIn(this.events()), now);
    const isTheAlarm = ({ message }) => message === keyChanged(pinOf(this.events()).key, key);
    if (this.events().some(({ findings }) => findings?.some(isTheAlarm))) return true;
    // After a restore it may lie in an earlier epoch, which only the whole file has.
    for (const query of [`?after=${heldUpTo(epoch, this.events())}`, ""]) {
      if (isKnown()) break;
      const file = await this.ask(`/account/receipts.txt${query}`);
      if (!file) return false;
      await this.follow(file.notes.filter((note) => note.includes('"handover"')).map(readable).filter(Boolean), now);
    }
    return true;
  }

  /** Logs each hand-over that the key in force has signed. A second one from the same key is a failure. */
  async follow(signed, now) {
    for (const { note, account, epoch, serial, at, record } of signed.filter(isHandover)) {
      if (account !== this.account || (await this.signer(note, [record.old])) === undefined) continue;
      const earlier = handoversIn(this.events()).find(({ old }) => old === record.old);
      if (record.old === keyInForce(this.events())) {
        const handover = { type: "handover", old: record.old, new: record.new, epoch, serial, signed_at: at };
        this.note([{ type: "key", key: record.new }, { type: "receipt", note }, handover], now);
      } else if (earlier && earlier.new !== record.new) {
        this.note(failure("two_handovers", phrase("The house's key {key!s} handed over to a second key. It may have leaked.", { key: keyId(record.old) }), { evidence: [note] }));
      }
    }
  }

  /** The present epoch. A page can be older than the last restore. */
  epoch(signed, now) {
    const last = restoresIn(this.events()).at(-1);
    if (last && (!signed || precedes(now, last))) return last.epoch;
    return signed?.epoch ?? pinOf(this.events())?.epoch;
  }

  /** Words for the first receipt that the house owes, by its own count or for an act among `seen`. */
  lacking(signed, now, seen) {
    const events = this.events();
    const epoch = this.epoch(signed, now);
    const held = heldUpTo(epoch, events);
    if (signed && signed.epoch === epoch && held < signed.serial) return phrase("The house has not given receipt {serial}, though it counts further.", { serial: held + 1 });
    const isNew = [...shelfIn(events).held.keys(), ...receiptsIn(events).map((each) => each.epoch)].some((each) => each !== epoch);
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
    const pieces = [];
    for await (const piece of piecesOf(await answer.text(), "fairhand-receipt/1\n")) pieces.push(splitNotes(piece));
    const file = { keys: pieces.flatMap(({ keys }) => keys), notes: pieces.flatMap(({ notes }) => notes) };
    if (!pinOf(this.events())) return null; // a page with facts comes first
    this.note([...new Set(file.keys)].map((key) => ({ type: "key", key })));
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

  /** Every note comes in here, from a page or a file, and is logged together with what it proves. */
  async keep(notes, { canWait = false, isTold = false } = {}) {
    for await (const some of slicesOf(notes)) {
      const coming = some.map((note) => ({ type: "receipt", note }));
      await this.log.load(coming);
      const admitted = await this.admit(withoutRepeats(coming, this.events()), canWait);
      try {
        if (!isTold) admitted.push(...(await this.provenBy(admitted)));
      } finally {
        this.note(admitted); // even if the rules failed to download
      }
      if (some.length < notes.length) await this.settle(); // so that a long file is never in hand whole
    }
  }

  /** An event for each new note: itself if it is well formed and well signed, or else a failure. */
  async admit(coming, canWait) {
    const held = new Set(signedIn(this.events()).map(({ note }) => note));
    const pin = pinOf(this.events());
    const keys = this.keys;
    const kept = [];
    const faults = [];
    for (const event of coming.filter(({ note }) => !held.has(note))) {
      const { note } = event;
      const receipt = readOnce(event);
      const key = receipt && (await this.signer(note, keys));
      if (!receipt) {
        faults.push(...malformed(note));
      } else if (key === undefined) {
        if (canWait && !keys.some((each) => namesKey(note, each))) continue;
        faults.push(...failure("signature", phrase("The house sent a receipt that does not bear its signature."), asEvidence(note)));
      } else if (receipt.account === this.account) {
        kept.push(event);
        await this.follow([receipt]);
        const isEarlier = receipt.record.type === "restore" || receipt.epoch !== pin.epoch || receipt.serial <= pin.serial;
        const isRetired = handoversIn(this.events()).some(({ old }) => old === key);
        if (key && (isRetired ? !isHandover(receipt) : !isEarlier)) faults.push(...this.changed(key, receipt));
      }
    }
    return [...kept, ...faults];
  }
}
