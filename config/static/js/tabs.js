// A browser's tabs are one player, so for some duties they agree on one of them.
import { recall, remember } from "./storage.js";

// A tab keeps a duty for this long after it last claimed it.
const LEASE_MS = 7000;
// Each rank lets the ones above it claim first.
const HEAD_START_MS = 150;
const FOCUSED = 2;
const PATIENCE_MS = 2000;

// It lasts from page to page, so a tab that moves on keeps its duties.
const tab = recall("sessionStorage", "tab") ?? Math.random();
remember("sessionStorage", "tab", tab);

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });

// Web Locks would do, but only on https. IndexedDB's transactions take turns on plain http too.
let database;
function open() {
  const opening = indexedDB.open("tabs");
  opening.onupgradeneeded = () => opening.result.createObjectStore("duties");
  return answer(opening);
}

// Says whether the duty is this tab's. The one that the player is looking at takes it from others.
export async function claim(duty) {
  const rank = document.hasFocus() ? FOCUSED : Number(!document.hidden);
  if (rank < FOCUSED) {
    await new Promise((resolve) => setTimeout(resolve, (FOCUSED - rank) * HEAD_START_MS));
  }
  // Where storage fails or does not answer, each tab is on its own. A table's loop waits for this.
  const unanswered = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, true));
  return Promise.race([take(duty, rank).catch(() => true), unanswered]);
}

async function take(duty, rank) {
  database ??= await open();
  const duties = database.transaction("duties", "readwrite").objectStore("duties");
  const held = await answer(duties.get(duty));
  const isAnothers = held && held.tab !== tab && Math.abs(Date.now() - held.at) < LEASE_MS;
  if (isAnothers && held.rank >= rank) return false;
  duties.put({ tab, rank, at: Date.now() }, duty);
  return true;
}
