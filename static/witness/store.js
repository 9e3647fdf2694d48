// The browser's own record. Events are only ever added, so nothing the house says can replace one.

const DATABASE = "fairhand-witness";
let opening = null;

/** Fires `cleared` when the log is deleted under this page. */
export const storage = new EventTarget();

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("events", { autoIncrement: true });
    store.createIndex("account", "account");
    store.createIndex("once", ["account", "once"], { unique: true });
  };
  return settled(request).then((database) => {
    // Storage was cleared under this page, so the next use starts afresh.
    database.onclose = database.onversionchange = () => {
      database.close();
      opening = null;
      storage.dispatchEvent(new Event("cleared"));
    };
    return database;
  });
}

async function transaction(mode) {
  return (await (opening ??= open())).transaction("events", mode);
}

/** The same fact, seen again or in another tab, has the same text. */
export const factOf = ({ at, wording, ...fact }) => JSON.stringify(fact);

/** Adds events, and leaves alone any that is already there. Rejects if storage is full or blocked. */
export async function append(account, events) {
  const writing = await transaction("readwrite");
  for (const event of events) {
    const request = writing.objectStore("events").add({ account, once: factOf(event), event });
    request.onerror = (failure) => request.error.name === "ConstraintError" && failure.preventDefault();
  }
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
}

/** IndexedDB writes later, and a tab can close first. This is stored when it returns, and `readAll` moves it over. */
export function appendNow(account, event) {
  localStorage.setItem(`${DATABASE} ${account} ${JSON.stringify(event)}`, "");
}

export async function readAll(account) {
  const prefix = `${DATABASE} ${account} `;
  const waiting = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  if (waiting.length) await append(account, waiting.map((key) => JSON.parse(key.slice(prefix.length))));
  waiting.forEach((key) => localStorage.removeItem(key));
  const rows = await settled((await transaction("readonly")).objectStore("events").index("account").getAll(account));
  return rows.map((row) => row.event);
}

/** Removes one account's events. Other accounts may have played in this browser too. */
export async function erase(account) {
  Object.keys(localStorage).filter((key) => key.startsWith(`${DATABASE} ${account} `)).forEach((key) => localStorage.removeItem(key));
  const events = (await transaction("readwrite")).objectStore("events");
  const keys = await settled(events.index("account").getAllKeys(account));
  keys.forEach((key) => events.delete(key));
  await new Promise((resolve, reject) => {
    events.transaction.oncomplete = resolve;
    events.transaction.onabort = () => reject(events.transaction.error);
  });
}
