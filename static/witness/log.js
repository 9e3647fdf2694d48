// The part of the log that a page has in hand: what is open, and the files that bear on it. The checks see only this.
// A wager is in hand whole or not at all, and one event of the type `shelf` stands for those that are not.
import { recall } from "../fair/words.js";
import { heldUpTo, readOnce, receiptsIn } from "./receipts.js";
import { lostFrom } from "./restores.js";
import { byNonce, bySerial, describe, fileOf } from "./shelf.js";
import { slicesOf } from "./slices.js";
import { append, appendNow, factOf, readAll, readFiles, readOpen, shelve } from "./store.js";

const EVENTS_AT_ONCE = 600;
// These can be fetched or worked out again. The rest only this browser saw.
const REPEATABLE = ["receipt", "key", "handover", "checked"];

export class Log {
  /** Whether the last reading left newer events out. */
  isPartial = false;
  #stored = new Map();
  #open = new Set();
  #unread = new Map(); // noted here, and not yet read back
  #tally = [];
  #isErased = false;

  /** `onFailure` is told when storage is full or blocked. What is in hand is still checked. */
  constructor(account, onFailure) {
    Object.assign(this, { account, onFailure });
  }

  get events() {
    return [...this.#tally, ...this.#stored.values(), ...this.#unread.values()];
  }

  has(event) {
    const fact = factOf(event);
    return this.#stored.has(fact) || this.#unread.has(fact);
  }

  /** For events that another tab stores. */
  remember(events) {
    for (const event of events.filter((each) => !this.has(each))) {
      this.#unread.set(factOf(event), event);
      recall(event.wording ?? []);
    }
  }

  add(events) {
    this.remember(events);
    if (this.#isErased) return;
    append(this.account, events).catch(this.onFailure);
    try {
      for (const event of events) if (!REPEATABLE.includes(event.type)) appendNow(this.account, event);
    } catch {
      this.onFailure();
    }
  }

  /** Storage was cleared, so what is in hand is all that is left. `stale` is an event to be noted anew. */
  cleared(stale) {
    this.#unread = new Map([...this.#stored, ...this.#unread]);
    this.#unread.delete(factOf(stale));
    this.#stored = new Map();
    this.#open = new Set();
  }

  /** An earlier release left its whole log open, so this reads the oldest part: the log as it once stood. */
  loadPart() {
    return this.load([], 2 * this.#open.size + EVENTS_AT_ONCE);
  }

  /** Reads what is open now, in any tab, with the files that it or the `coming` notes bear on. Gives whether it could. */
  async load(coming, most) {
    const signed = coming.map(readOnce).filter(Boolean);
    const wanted = (open, { held }) => {
      const events = [...open, ...this.#unread.values(), ...coming];
      const neighbours = signed.filter(({ statement }) => !statement).map(({ epoch, serial }) => [bySerial(epoch, serial - 1), bySerial(epoch, serial + 1)]);
      const rivals = signed.filter(({ record }) => record.type === "round").map(({ record }) => [byNonce(record.commitment, record.nonce)]);
      const lost = lostFrom(events, [...held.keys()]).map(([epoch, serial]) => [bySerial(epoch, serial), bySerial(epoch, Infinity)]);
      const pairs = new Set(events.map(({ commitment }) => commitment));
      return { names: [...new Set(events.map(fileOf))].filter((name) => name && !pairs.has(name)), spans: [...neighbours, ...rivals, ...lost] };
    };
    const read = await readOpen(this.account, wanted, most).catch(this.onFailure);
    this.isPartial = Boolean(read) && read.open.size === most;
    if (!read) return false;
    // Its account was deleted in another tab, and this one must not begin the log again.
    this.#isErased ||= this.#stored.size > 0 && !read.open.size && !read.tally.counts.size;
    if (this.#isErased) {
      this.onFailure();
      return false;
    }

    const stored = new Map();
    for (const [fact, event] of [...read.filed.map((each) => [factOf(each), each]), ...read.open]) {
      if (stored.has(fact)) continue;
      const inHand = this.#stored.get(fact) ?? this.#unread.get(fact);
      stored.set(fact, inHand && inHand.at === event.at ? inHand : event); // a note is parsed once for each object
      if (!inHand) recall(event.wording ?? []);
      this.#unread.delete(fact);
    }
    this.#stored = stored;
    this.#open = new Set([...read.open.keys()].map((fact) => stored.get(fact)));
    this.#tally = [{ type: "shelf", ...read.tally }];
    return true;
  }

  /** Shelves every wager in hand but those that `needed` names. All must have been checked since `load`. */
  async shelveBut(needed) {
    const stored = [...this.#tally, ...this.#stored.values()];
    const receipts = receiptsIn(stored);
    const held = new Map([...new Set(receipts.map(({ epoch }) => epoch))].map((epoch) => [epoch, heldUpTo(epoch, stored)]));
    const pastAGap = receipts.filter(({ epoch, serial }) => serial > held.get(epoch)).map(({ record }) => record.id);
    const staying = new Set([...needed, ...pastAGap, ...[...this.#unread.values()].map(fileOf)].map(String));
    const wagers = new Set(stored.filter(({ type }) => type !== "checked").map(fileOf));
    const groups = new Map();
    for (const event of this.#open) {
      const name = fileOf(event);
      if (name && wagers.has(name) && !staying.has(name)) groups.set(name, [...(groups.get(name) ?? []), event]);
    }

    const keys = stored.filter(({ type }) => type === "key");
    for await (const some of slicesOf([...groups])) {
      function advance(tally) {
        for (const [epoch, serial] of held) tally.held.set(epoch, Math.max(serial, tally.held.get(epoch) ?? 0));
        // A chain's furthest link binds all those before it.
        for (const { proved } of some.flatMap(([, group]) => group)) {
          if (proved && !(tally.proved.get(proved.terminating_hash)?.position > proved.position)) tally.proved.set(proved.terminating_hash, proved);
        }
      }
      const forget = () => some.forEach(([, group]) => group.forEach((event) => this.#open.delete(event)));
      await shelve(this.account, some, (events) => describe(events, keys), advance).then(forget, this.onFailure);
    }
  }

  /** The shelved events of a pair's rounds, a few rounds at a time, by nonce. Some may be in hand too. */
  async *under(commitment) {
    if (!this.#tally.length) return; // storage could never be read
    for await (const files of readFiles(this.account, [byNonce(commitment, -Infinity), byNonce(commitment, Infinity)])) {
      yield files.flatMap((file) => [...file.values()]);
    }
  }

  /** The whole log, for a download or a proof. */
  async whole() {
    const inHand = [...this.#stored.values(), ...this.#unread.values()];
    return (await readAll(this.account, inHand).catch(this.onFailure)) ?? inHand;
  }
}
