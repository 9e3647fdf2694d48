// Which keys are the house's, by this log: the pinned one, and those that it was handed over to.
import { phrase } from "../fair/words.js";
import { pinOf } from "./receipts.js";

export const keyId = (key) => key.split("+")[1];

export function keyChanged(pinned, key) {
  const values = { was: keyId(pinned), is: keyId(key) };
  return phrase("The house's signing key changed from {was} to {is}. A house may replace its key, but must go on listing the old one at /fair/keys.", values);
}

/** The hand-overs that lead on from the pinned key, in order. The first one logged from a key stands. */
export function handoversIn(events) {
  const all = events.filter(({ type }) => type === "handover");
  const line = [];
  for (let key = pinOf(events)?.key; ; key = line.at(-1).new) {
    const next = all.find(({ old }) => old === key);
    if (!next || line.includes(next)) return line;
    line.push(next);
  }
}

export const keyInForce = (events) => handoversIn(events).at(-1)?.new ?? pinOf(events)?.key;

/** The log without alarms over a key whose hand-over came later, as a page left open over an upgrade raises. */
export function withoutExplained(events) {
  const line = handoversIn(events);
  if (!line.length) return events;
  const explained = new Set(line.map((handover) => keyChanged(line[0].old, handover.new)));
  const isExplained = ({ type, findings }) =>
    type === "checked" && findings?.length && findings.every(({ message }) => explained.has(message));
  return events.filter((event) => !isExplained(event));
}
