// The table's state, kept up to date from its event stream.

const SILENCE_MS = 6000; // the server speaks at least every two seconds

export const table = { round: null, next: null, past: [], totals: [], bets: new Map(), live: false };

/** No round is taking bets, and none is to come. */
export const isClosed = () => table.live && !table.next && table.round?.stage !== "betting";

let source = null;
let silence = null;
let clockOffset = 0;

/** The server's clock, in milliseconds. */
export const serverNow = () => performance.now() + clockOffset;

function changed(live, event = {}) {
  table.live = live;
  document.dispatchEvent(new CustomEvent("fairhand:table", { detail: { table, event } }));
}

function receive({ data }) {
  const event = JSON.parse(data);
  // An event can only be late, so the best estimate of the clock is the furthest ahead.
  const offset = event.now - performance.now();
  if (event.whole || event.clock_set_back || offset > clockOffset) clockOffset = offset;
  if (event.whole) table.bets.clear();
  for (const part of ["round", "next", "past", "totals"]) if (part in event) table[part] = event[part];
  for (const id of event.gone ?? []) table.bets.delete(id);
  for (const bet of event.bets ?? []) table.bets.set(bet.id, bet);
  expectNews();
  changed(true, event);
}

function expectNews() {
  clearTimeout(silence);
  silence = setTimeout(connect, SILENCE_MS);
}

export function connect() {
  source?.close();
  clearTimeout(silence);
  changed(false);
  // A browser has six connections to a host, so a hidden tab gives its own back.
  if (document.hidden) return;
  // A crowded table lists only its largest stakes, so the player's own bet is asked for by name.
  const { player } = document.getElementById("table").dataset;
  source = new EventSource(player ? `events?${new URLSearchParams({ player })}` : "events");
  source.onmessage = receive;
  source.onerror = () => changed(false);
  expectNews();
}

document.addEventListener("visibilitychange", connect);
