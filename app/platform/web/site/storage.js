// Keeps the program's settings and autosaves from one visit to the next.
//
// Settings are small, and must be stored even as the page closes, so they go in localStorage. Autosaves may be
// large, and go in IndexedDB. Each tab holds a lock while it lives, so that no other offers its work as lost.
const settingsFile = "/settings/settings.json";
const settingsKey = "satscope.settings";
const autosaveFolder = "/state/autosave/";

const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

function restoreSettings(FS) {
  const text = localStorage.getItem(settingsKey);
  if (text !== null) FS.writeFile(settingsFile, text);
}

async function restoreAutosaves(FS, database, tab) {
  await new Promise((held) => navigator.locks?.request(tab, () => new Promise(held)) ?? held());
  const living = new Set((await navigator.locks?.query())?.held.map((lock) => lock.name));
  for (const record of await settled(database.transaction("autosaves").objectStore("autosaves").getAll())) {
    if (living.has(record.tab)) continue;
    FS.writeFile(record.path, record.bytes);
    FS.utime(record.path, record.time, record.time);
    FS.writeFile(record.path.replace(/json$/, "lock"), "");
  }
}

// `warn` hears once that the browser keeps nothing, if the program then has something to keep.
export async function restoreStorage(FS, warn) {
  FS.mkdirTree("/settings");
  FS.mkdirTree(autosaveFolder);
  const tab = `satscope ${Date.now()} ${Math.random()}`;
  let database;
  let warned = false;
  function refused(error) {
    if (!warned) warn(`This browser does not keep satscope's settings or unsaved work (${error.name}). Save before you leave.`);
    warned = true;
  }

  try {
    restoreSettings(FS);
    // The program merges its changes with the file, and so with another tab's.
    addEventListener("storage", () => restoreSettings(FS));
    const opening = indexedDB.open("satscope", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("autosaves", { keyPath: "path" });
    database = await settled(opening);
    await restoreAutosaves(FS, database, tab);
  } catch (error) {
    console.warn(error);
  }

  function changeAutosaves(change) {
    const transaction = database.transaction("autosaves", "readwrite");
    transaction.onabort = () => refused(transaction.error);
    change(transaction.objectStore("autosaves"));
  }

  return {
    holds: (path) => path === settingsFile || path.startsWith(autosaveFolder),
    keep(path) {
      try {
        if (path === settingsFile) localStorage.setItem(settingsKey, FS.readFile(path, { encoding: "utf8" }));
        else changeAutosaves((store) => store.put({ path, tab, time: Date.now(), bytes: FS.readFile(path) }));
      } catch (error) {
        refused(error);
      }
    },
    forget(path) {
      if (database && path.startsWith(autosaveFolder)) changeAutosaves((store) => store.delete(path));
    },
  };
}
