// One key handing over to the next. Each signs the same record, as a receipt of every account.

export const isHandover = ({ record }) => record.type === "handover" && [record.old, record.new].every((key) => typeof key === "string");

/** Whether something at this place in an account's order comes after `end`, a hand-over of that account. */
export const isAfter = ({ epoch, serial, at }, end) => (epoch === end.epoch ? serial >= end.serial : Date.parse(at) > Date.parse(end.at));

export class Handovers {
  /** `signed` are opened notes, each with its `key`. */
  constructor(signed) {
    const halves = signed.filter((each) => isHandover(each) && [each.record.old, each.record.new].includes(each.key));
    this.halves = halves.sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || a.serial - b.serial);
    [this.successors, this.vouched, this.ends] = [new Map(), new Map(), new Map()];
    const add = (sets, key, value) => sets.set(key, (sets.get(key) ?? new Set()).add(value));
    for (const half of this.halves) {
      const { key, record, account } = half;
      if (key === record.old) add(this.successors, key, record.new);
      if (key === record.new) add(this.vouched, key, record.old);
      if (!this.ends.has(`${record.old} ${account}`)) this.ends.set(`${record.old} ${account}`, half);
    }
    for (const [old, heirs] of this.successors) if (heirs.size === 1) add(this.vouched, old, [...heirs][0]);
  }

  /** These, and each key that one of them signed for. A key that hands over twice has no heir. */
  trusted(keys) {
    const found = new Set(keys);
    for (const key of found) for (const other of this.vouched.get(key) ?? []) found.add(other);
    return found;
  }

  areOneHouse(keys) {
    return [...new Set(keys)].map((key) => this.trusted([key])).every((found) => keys.every((key) => found.has(key)));
  }

  get isForked() {
    return [...this.successors.values()].some((heirs) => heirs.size > 1);
  }

  /** Whether its key had handed over by then. A leaked one can sign for ever. */
  isLate(note) {
    const end = this.ends.get(`${note.key} ${note.account}`);
    return Boolean(end) && !isHandover(note) && isAfter(note, end);
  }

  /** What ties these notes to the present key, for a proof. */
  neededFor(notes) {
    return notes.some(({ key }) => this.successors.has(key)) ? this.halves : [];
  }
}
