// One request to the site, which either gives the site's own answer or throws.
import { remember } from "./storage.js";
import { claim } from "./tabs.js";

const LEAST_PATIENCE_MS = 3000;
const MOST_PATIENCE_MS = 24000;

// A request that hangs is given up soon, unless this connection has proved to be that slow.
let patience = LEAST_PATIENCE_MS;
let lastTripMs = 0;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Refusal extends Error {}

// Logging in from another tab changes the token, so each request takes the current one.
export function csrfToken() {
  try {
    return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)[1];
  } catch {
    return document.querySelector(".footer [name=csrfmiddlewaretoken]")?.value;
  }
}

let leavingFor;

// A form and a live part can both learn of one move, and a second start would abort the first.
export function leaveFor(url) {
  if (url === leavingFor) return;
  leavingFor = url;
  setTimeout(() => leavingFor = null, LEAST_PATIENCE_MS);
  location.assign(url);
}

// Gives `page`, or null when nothing has changed. The server may hold the request for `heldMs`.
export async function ask(url, { signal, heldMs = 0, ...options }) {
  const sentAt = Date.now();
  const limit = new AbortController();
  const timer = setTimeout(() => {
    patience = Math.min(2 * patience, MOST_PATIENCE_MS);
    limit.abort();
  }, patience + heldMs);
  signal?.addEventListener("abort", () => limit.abort());
  try {
    const response = await fetch(url, { ...options, signal: limit.signal, cache: "no-store" });
    const text = await response.text();
    // How long a held request took says nothing of the line.
    if (!heldMs) lastTripMs = Date.now() - sentAt;
    patience = Math.min(Math.max(LEAST_PATIENCE_MS, 2 * lastTripMs), MOST_PATIENCE_MS);
    return { askedAt: sentAt, page: await read(response, text, options.method ? null : url) };
  } finally {
    clearTimeout(timer);
  }
}

// `source` is the address that a live part asked at by itself, or null if the player pressed.
async function read(response, text, source) {
  if (response.status === 204) return null;
  if (!response.ok) {
    // What a proxy says in its own words fails to parse, and so counts as no answer.
    const { code, message } = JSON.parse(text);
    if (!code || !message) throw new Error("The refusal is not this site's.");
    // The server's own trouble may pass, and is no refusal.
    if (response.status >= 500 || response.status === 408) throw new Error(message);
    throw Object.assign(new Refusal(message), { code });
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  const moved = page.getElementById("moved")?.getAttribute("href");
  if (!moved) return page;
  // A live part can learn of a table before the form that was sent for it does.
  const isAwaited = document.querySelector("form.htmx-request");
  if (source && !isAwaited && moved.startsWith("/matches/")) {
    // A room's address names its line. Of this browser's tabs, one goes to that table.
    if (moved.includes("line=") && !await claim("table")) return stay(source);
    remember("sessionStorage", "summoned", true);
  }
  leaveFor(moved);
  // If the page is still here after this, the way there failed too.
  await pause(MOST_PATIENCE_MS);
  throw new Error("The page did not move.");
}

// Asks what this tab should show while another one is at the table.
async function stay(source) {
  if (source.endsWith("&stays=1")) return pause(LEAST_PATIENCE_MS);
  return (await ask(`${source}&stays=1`, {})).page;
}
