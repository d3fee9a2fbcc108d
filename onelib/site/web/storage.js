// What the browser keeps for Python: texts by name, in localStorage. They outlive a reload and a new build.

const PREFIX = "onelib/";
const unsaved = {}; // what the browser would not take, for as long as this page lives

export function stored() {
  const texts = {};
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) texts[key.slice(PREFIX.length)] = localStorage.getItem(key);
    }
  } catch {} // storage is turned off
  return { ...texts, ...unsaved };
}

// A null text is removed. Returns whether the browser kept the changes.
export function store(changes) {
  Object.assign(unsaved, changes);
  try {
    for (const [name, text] of Object.entries(changes)) {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      delete unsaved[name];
    }
    return true;
  } catch {
    return false;
  }
}

export function whenAnotherTabStores(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && listener());
}
