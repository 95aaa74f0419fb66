// The stored files: IndexedDB, and a copy in memory that the app can read without waiting.

const NAME = "parlor";
const FILES = "files";

/**
 * @typedef {object} Outcome
 * @property {boolean} made
 * @property {string} [kept] The name under which the old content was set aside.
 * @property {Uint8Array | undefined} [found] What the file holds, if that is why nothing was changed.
 */

/** @type {Map<string, Uint8Array>} */
const copy = new Map();
/** Each tab says here which files it has changed. */
const tabs = new BroadcastChannel(NAME);
/** @type {Promise<IDBDatabase> | undefined} */
let connection;
let hasNews = false;
let hasAskedToPersist = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  const database = await answer(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * A connection ends when the site's data is cleared, and Safari drops one in the background, so after
 * a failure another is made.
 * @param {IDBTransactionMode} mode
 * @returns {Promise<IDBObjectStore>}
 */
async function begin(mode) {
  /** @type {(database: IDBDatabase) => IDBObjectStore} */
  const files = (database) => database.transaction(FILES, mode).objectStore(FILES);
  try {
    connection ??= connect();
    return files(await connection);
  } catch {
    connection = connect();
    return files(await connection);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array | undefined} content
 * @returns {void}
 */
function remember(name, content) {
  if (content) copy.set(name, content);
  else copy.delete(name);
}

/**
 * Reads all files. Where storage is forbidden there are none, and the first write says why.
 * @returns {Promise<void>}
 */
export async function open() {
  tabs.onmessage = ({ data }) => reread(data).catch(() => {});
  try {
    const files = await begin("readonly");
    const [names, contents] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
    for (const [at, name] of names.entries()) remember(String(name), contents[at]);
  } catch {}
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
async function reread(name) {
  remember(name, await answer((await begin("readonly")).get(name)));
  hasNews = true;
  // A tab that was frozen in the background hears of this only after it has got the focus back.
  if (document.hasFocus()) dispatchEvent(new Event("focus"));
}

/** @returns {boolean} Whether another tab has changed a file since this was last asked. */
export function takeNews() {
  const had = hasNews;
  hasNews = false;
  return had;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function read(name) {
  return copy.get(name);
}

/**
 * @param {string} prefix
 * @returns {string[]}
 */
export function list(prefix) {
  return [...copy.keys()].filter((name) => name.startsWith(prefix));
}

/**
 * @param {IDBObjectStore} files
 * @param {string} name
 * @returns {Promise<string>} The first free one of `NAME.kept-1`, `NAME.kept-2`, ….
 */
async function nameToKeep(files, name) {
  let number = 1;
  while (await answer(files.count(`${name}.kept-${number}`))) number += 1;
  return `${name}.kept-${number}`;
}

/**
 * Changes a file in one transaction, and only if it holds `from`.
 * @param {string} name
 * @param {Uint8Array | undefined} from
 * @param {Uint8Array | undefined} to
 * @param {boolean} setAside
 * @returns {Promise<Outcome>}
 */
export async function swap(name, from, to, setAside) {
  const files = await begin("readwrite");
  /** @type {Uint8Array | undefined} */
  const found = await answer(files.get(name));
  if (found && from ? indexedDB.cmp(found, from) !== 0 : found !== from) {
    remember(name, found);
    return { made: false, found };
  }
  const kept = setAside && found ? await nameToKeep(files, name) : undefined;
  /** @type {[string, Uint8Array | undefined][]} */
  const changes = kept ? [[kept, found]] : [];
  changes.push([name, to]);
  for (const [changed, content] of changes) {
    if (content) files.put(content, changed);
    else files.delete(changed);
  }
  await new Promise((resolve, reject) => {
    files.transaction.oncomplete = resolve;
    files.transaction.onabort = () => reject(files.transaction.error);
    files.transaction.commit();
  });
  for (const [changed, content] of changes) {
    remember(changed, content);
    tabs.postMessage(changed);
  }
  askToPersist();
  return kept ? { made: true, kept } : { made: true };
}

/**
 * Asks the browser not to clear the data when it is short of room. Firefox asks the user in turn, so
 * this waits until there is something to keep.
 * @returns {void}
 */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
}
