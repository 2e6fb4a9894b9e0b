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

export function showAddress(url) {
  try {
    if (location.pathname + location.search !== url) history.replaceState(null, "", url);
  } catch {
    // Safari rations these.
  }
}
