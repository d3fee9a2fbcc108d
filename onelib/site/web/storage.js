// What the browser keeps for Python: texts by name, in localStorage. They outlive a reload and a new build.

// Copies of the site on one host share localStorage, so each puts its own path in its keys.
const PREFIX = `onelib-2 ${new URL(".", location).pathname} `;
const VERSION_1 = "onelib/"; // had no path. Its keys are copied and left, since another copy may still want them
const COPIED = ""; // the name that records that this was done

const unsaved = new Map(); // what the browser would not take, for as long as this page lives

function textsUnder(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
  } catch {
    return {}; // storage is turned off
  }
}

export function stored() {
  const { [COPIED]: _, ...texts } = { ...textsUnder(PREFIX), ...Object.fromEntries(unsaved) };
  return texts;
}

// A null text is removed. What was refused before is tried again, since there may be room now.
export function store(changes) {
  for (const [name, text] of Object.entries(changes)) unsaved.set(name, text);
  let isFull = false;
  for (const [name, text] of unsaved) {
    if (isFull && text !== null && !(name in changes)) continue;
    try {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    } catch {
      isFull = true;
    }
  }
}

export const hasUnsaved = () => [...unsaved].some(([name, text]) => name !== COPIED && text !== null);

// The listener gets a change, [name, old text, new text], or nothing if changes may have gone unheard.
export function whenAnotherTabStores(listener) {
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === null) listener();
    else if (key.startsWith(PREFIX) && key !== PREFIX + COPIED) listener([key.slice(PREFIX.length), oldValue, newValue]);
  });
}

// Whether the browser promises not to clear the storage by itself, as Safari does after seven days without a visit.
let persistence;
export function isPersistent() {
  return (persistence ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false));
}

const own = textsUnder(PREFIX);
if (!(COPIED in own)) {
  store({ ...textsUnder(VERSION_1), ...own });
  unsaved.set(COPIED, "version 1 is copied"); // last in the queue, so it is written only once the rest has been
  store({});
}
