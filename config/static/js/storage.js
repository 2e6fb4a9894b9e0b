// What a browser keeps for a page, and may refuse to keep.
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null;
  }
}

export function remember(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // Then the page does without.
  }
}

let again;

export function showAddress(url) {
  clearTimeout(again);
  try {
    if (location.pathname + location.search !== url) history.replaceState(null, "", url);
  } catch {
    // Safari rations these, and the address must still end up right.
    again = setTimeout(() => showAddress(url), 1000);
  }
}
