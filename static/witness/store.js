// The browser's own record. Events are only ever added, so nothing the house says can replace one.
// One is either open, in `events`, or in a file of the `shelf`, which `tallies` sums up. It moves in one transaction.

const DATABASE = "fairhand-witness";
const STORES = ["events", "shelf", "tallies"];
let opening = null;

/** Fires `cleared` when the log is deleted under this page. */
export const storage = new EventTarget();

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function committed({ transaction }) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

function open() {
  const request = indexedDB.open(DATABASE, 2);
  request.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion < 1) {
      const events = request.result.createObjectStore("events", { autoIncrement: true });
      events.createIndex("account", "account");
      events.createIndex("once", ["account", "once"], { unique: true });
    }
    request.result.createObjectStore("shelf", { keyPath: ["account", "name"] }).createIndex("tags", "tags", { multiEntry: true });
    request.result.createObjectStore("tallies");
  };
  return settled(request).then((database) => {
    // Storage was cleared under this page, so the next use starts afresh.
    database.onclose = database.onversionchange = ({ newVersion }) => {
      if (!newVersion) waitingKeys().forEach((key) => localStorage.removeItem(key));
      database.close();
      opening = null;
      storage.dispatchEvent(new Event("cleared"));
    };
    return database;
  });
}

// WebKit keeps a page that is left for the Back button, and its unfinished transactions would hold up every other page.
const running = new Set();
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted || !running.size) return;
  addEventListener("pageshow", () => location.reload()); // its work was cut short
  for (const transaction of running) {
    try {
      transaction.abort();
    } catch {
      // It is committing already.
    }
  }
});

async function stores(mode) {
  const transaction = (await (opening ??= open())).transaction(STORES, mode);
  running.add(transaction);
  for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => running.delete(transaction));
  return Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
}

/** The same fact, seen again or in another tab, has the same text. */
export const factOf = ({ at, wording, ...fact }) => JSON.stringify(fact);

/** Adds events, and leaves alone any that is already open. Rejects if storage is full or blocked. */
export async function append(account, added) {
  const { events } = await stores("readwrite");
  for (const event of added) {
    const request = events.add({ account, once: factOf(event), event });
    request.onerror = (failure) => request.error.name === "ConstraintError" && failure.preventDefault();
  }
  await committed(events);
}

/** IndexedDB writes later, and a tab can close first. This is stored when it returns, and the next reading moves it over. */
export function appendNow(account, event) {
  localStorage.setItem(`${DATABASE} ${account} ${JSON.stringify(event)}`, "");
}

const waitingKeys = (account) => Object.keys(localStorage).filter((key) => key.startsWith(account ? `${DATABASE} ${account} ` : `${DATABASE} `));

async function moveWaiting(account) {
  const waiting = waitingKeys(account);
  if (waiting.length) await append(account, waiting.map((key) => JSON.parse(key.slice(key.indexOf("{")))));
  waiting.forEach((key) => localStorage.removeItem(key));
}

const filesOf = (account) => IDBKeyRange.bound([account], [account, []]);
const tagged = (account, [first, last = first]) => IDBKeyRange.bound([account, ...first], [account, ...last]);
const tallyOf = async (tallies, account) => (await settled(tallies.get(account))) ?? { counts: new Map(), held: new Map(), proved: new Map() };

function count(tally, file, sign) {
  for (const [name, number] of file?.counts ?? []) tally.counts.set(name, (tally.counts.get(name) ?? 0) + sign * number);
}

/**
 * As of one moment: the `open` events, the `filed` ones that bear on them, and the `tally` of the other files.
 * `wanted(open, tally)` gives the `names` of files, and `spans` of tags, each a first and perhaps a last.
 * With `most`, only that many of the oldest open events are read.
 */
export async function readOpen(account, wanted, most) {
  await moveWaiting(account);
  // Chromium drops a deleted row from an index only when it meets it in a transaction that may write.
  const { events, shelf, tallies } = await stores("readwrite");
  const [rows, tally] = await Promise.all([settled(events.index("account").getAll(account, most)), tallyOf(tallies, account)]);
  const open = new Map(rows.map(({ once, event }) => [once, event]));
  const { names, spans } = wanted([...open.values()], tally);
  const ask = () => [...names.map((name) => shelf.get([account, name])), ...spans.map((span) => shelf.index("tags").getAll(tagged(account, span)))];
  const found = tally.counts.size ? (await Promise.all(ask().map(settled))).flat().filter(Boolean) : [];
  const files = [...new Map(found.map((file) => [file.name, file])).values()];
  files.forEach((file) => count(tally, file, -1));
  return { open, filed: files.flatMap((file) => [...file.events.values()]), tally };
}

/** Moves each group of open events to the file of its name. `advance(tally)` records what else they stood for. */
export async function shelve(account, groups, describe, advance) {
  const { events, shelf, tallies } = await stores("readwrite");
  const tally = await tallyOf(tallies, account);
  async function move([name, group]) {
    const keysAsked = group.map((event) => settled(events.index("once").getKey([account, factOf(event)])));
    const [before, ...keys] = await Promise.all([settled(shelf.get([account, name])), ...keysAsked]);
    const kept = new Map(before?.events); // by their keys, which tell the order of the whole log
    const facts = new Set([...kept.values()].map(factOf));
    for (const [at, key] of keys.entries()) {
      if (key === undefined) continue; // it is filed already
      if (!facts.has(factOf(group[at]))) kept.set(key, group[at]);
      events.delete(key);
    }
    if (kept.size === (before?.events.size ?? 0)) return;
    const { tags, counts } = describe([...kept.values()]);
    shelf.put({ account, name, events: kept, counts, tags: tags.map((tag) => [account, ...tag]) });
    count(tally, before, -1);
    count(tally, { counts }, 1);
  }
  try {
    await Promise.all(groups.map(move));
    advance(tally);
    tallies.put(tally, account);
  } catch (error) {
    events.transaction.abort(); // or the rows deleted so far would be lost
    throw error;
  }
  await committed(events);
}

const FILES_AT_ONCE = 200;

/** The files with a tag in `span`, in the order of their tags, or else all. It gives a few at a time. */
export async function* readFiles(account, span) {
  const { shelf } = await stores("readonly");
  const keys = await settled(span ? shelf.index("tags").getAllKeys(tagged(account, span)) : shelf.getAllKeys(filesOf(account)));
  for (let at = 0; at < keys.length; at += FILES_AT_ONCE) {
    const { shelf } = await stores("readonly");
    const files = await Promise.all(keys.slice(at, at + FILES_AT_ONCE).map((key) => settled(shelf.get(key))));
    yield files.filter(Boolean).map((file) => file.events);
  }
}

/** The whole log in its order, each fact once, followed by those of `unstored` that it lacks. */
export async function readAll(account, unstored = []) {
  await moveWaiting(account);
  // The open events come first, since another tab may shelve some meanwhile.
  const index = (await stores("readonly")).events.index("account");
  const [keys, rows] = await Promise.all([settled(index.getAllKeys(account)), settled(index.getAll(account))]);
  const placed = new Map([...unstored.map((event) => [factOf(event), [Number.MAX_VALUE, event]]), ...rows.map(({ once, event }, at) => [once, [keys[at], event]])]);
  for await (const files of readFiles(account)) {
    for (const [key, event] of files.flatMap((file) => [...file])) placed.set(factOf(event), [key, event]);
  }
  return [...placed.values()].sort(([a], [b]) => a - b).map(([, event]) => event);
}

/** Removes one account's events. Other accounts may have played in this browser too. */
export async function erase(account) {
  waitingKeys(account).forEach((key) => localStorage.removeItem(key));
  const { events, shelf, tallies } = await stores("readwrite");
  shelf.delete(filesOf(account));
  tallies.delete(account);
  (await settled(events.index("account").getAllKeys(account))).forEach((key) => events.delete(key));
  await committed(events);
}
