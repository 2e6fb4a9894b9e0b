// The one rule of a live page: while a part may be behind the server, ask again.
//
// A part is an element with `data-live`, the topics that put it in doubt, and `data-source`, where
// to ask. Time alone puts it in doubt too. Each part has one request out at most, so answers
// cannot overtake each other, and no failure of any kind ends its loop.
//
// A part with `data-hold` asks ahead, and the server holds that request until it has news.
import { morph } from "./morph.js";
import { clearTrouble, showRefusal, showTrouble } from "./notices.js";
import { ask, csrfToken, Refusal } from "./requests.js";
import { follow, isOpen } from "./socket.js";
import { claim } from "./tabs.js";

const POLL_SECONDS = 30;
const POLL_WITHOUT_SOCKET_SECONDS = 2.5;
const LONGEST_RETRY_MS = 2000;
// As in games/live/held.py.
const HOLD_MS = 5000;
// A held request is answered together with the notice. This long after that, it has been lost.
const OVERDUE_MS = 2000;

const parts = new Map();
// The latest version of each match that a notice has named, whether or not it is on the page yet.
const heard = new Map();
// The table's script may load only after the socket has said so.
let mayHaveMissedNews = false;

export class Part {
  #doubted = mayHaveMissedNews;
  #elsewhere = null;
  #reading = null;
  #asking = false;
  #holding = null;
  #nextHoldAt = 0;
  #wake = () => {};
  #deeds = [];
  // Until then nothing is asked, unless the player acts: the answer would cut a scene short.
  stillUntil = 0;

  constructor(id) {
    this.id = id;
    parts.get(id)?.stop();
    parts.set(id, this);
    queueMicrotask(() => this.#keepUp());
  }

  get element() {
    return this.stopped ? null : document.getElementById(this.id);
  }

  // What the player has pressed and the server has yet to answer.
  get deed() {
    return this.#deeds[0];
  }

  stop() {
    this.stopped = true;
  }

  doubt() {
    this.#doubted = true;
    this.#holding?.abort();
    this.catchUp();
  }

  catchUp() {
    if (!this.#behind) return;
    this.#wake();
    const holding = this.#holding;
    if (holding) setTimeout(() => holding.abort(), OVERDUE_MS);
  }

  moveTo(source) {
    this.#elsewhere = source;
    this.#wake();
  }

  // A deed has `url`, `body()` and `stands()`. It is sent until it is answered or stands no more.
  send(deed) {
    this.#deeds.push(deed);
    this.#reading?.abort();
    this.#wake();
  }

  // Puts an answer on the page. The next request waits for what this returns.
  async show(draw, _askedAt) {
    draw();
    // A burst of changes costs the server one more request, and not one for each.
    await new Promise((resolve) => setTimeout(resolve, 300));
  }

  // Runs after every try, whatever came of it.
  tried() {}

  get #behind() {
    const { match, version } = this.element?.dataset ?? {};
    return this.#doubted || this.#elsewhere || heard.get(match) > Number(version);
  }

  // Only one visible tab does, since a browser has only six connections to a host.
  get #mayHold() {
    const isIdle = !this.deed && !this.#behind && performance.now() >= this.#nextHoldAt;
    return isIdle && !document.hidden && Boolean(this.element?.dataset.hold);
  }

  async #keepUp() {
    let misses = 0;
    let lookFirst = false;
    while (this.element) {
      const hadSocket = isOpen();
      if (!this.deed && !this.#behind && !this.#mayHold) await this.#rest(this.#pollSeconds * 1000);
      // That rest was the short one, for a page that has no socket.
      if (!hadSocket && isOpen() && !this.deed && !this.#behind) continue;
      while (!this.deed && !this.#elsewhere && this.stillUntil > performance.now()) {
        await this.#rest(this.stillUntil - performance.now());
      }
      if (!this.element) return;
      this.#deeds = this.#deeds.filter((deed) => deed.stands());
      const deed = lookFirst ? null : this.deed;
      try {
        await (deed ? this.#write(deed) : this.#read(lookFirst));
        lookFirst = false;
        if (!this.deed) {
          misses = 0;
          clearTrouble(this.id);
        }
      } catch {
        this.#doubted = true;
        if (!deed && this.#reading?.signal.aborted) {
          this.#nextHoldAt = 0;
          continue;
        }
        // A lost answer may hide a move that was played: see the table before sending it again.
        lookFirst ||= Boolean(deed);
        if (misses++) showTrouble(this.deed ? "sending" : "offline", this.id);
        await this.#rest(Math.min(200 * 2 ** misses, LONGEST_RETRY_MS));
      } finally {
        this.tried();
      }
    }
  }

  get #pollSeconds() {
    return isOpen()
      ? Number(this.element.dataset.poll ?? POLL_SECONDS)
      : POLL_WITHOUT_SOCKET_SECONDS;
  }

  #rest(ms) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, ms);
    });
  }

  async #read(looksFirst) {
    if (this.#mayHold && !await claim("hold")) this.#nextHoldAt = performance.now() + HOLD_MS;
    if ((this.deed && !looksFirst) || !this.element) return;
    const { source: current, match } = this.element.dataset;
    const [source, wanted, holds] = [this.#elsewhere ?? current, heard.get(match), this.#mayHold];
    this.#doubted = false;
    this.#reading = new AbortController();
    this.#asking = true;
    // Spectators must keep one address between them.
    const unseen = document.hidden && !source.includes("/watch/") ? "&unseen=1" : "";
    const [url, heldMs] = holds ? [`${source}&hold=1`, HOLD_MS] : [source + unseen, 0];
    if (holds) {
      this.#holding = this.#reading;
      // If it comes back early with nothing, the server or a proxy cannot hold it just now.
      this.#nextHoldAt = performance.now() + HOLD_MS / 2;
    }
    const answer = await ask(url, { signal: this.#reading.signal, heldMs }).finally(() => {
      this.#asking = false;
      this.#holding = null;
    });
    if (answer.page) this.#nextHoldAt = 0;
    if (answer.page) await this.#take(answer, source);
    if (source === current && wanted > Number(this.element?.dataset.version)) {
      heard.delete(match);
      throw new Error("The answer is older than the notice.");
    }
  }

  async #write(deed) {
    try {
      const answer = await ask(deed.url, { method: "POST", body: deed.body() });
      await this.#take(answer, deed.url, () => this.#deeds.shift());
    } catch (error) {
      // An expired form gets one more try: its refusal has set the cookie anew.
      const renewed = error.code === "form_expired" && !deed.renewed;
      deed.renewed ||= renewed;
      if (!(error instanceof Refusal) || renewed) throw error;
      this.#deeds.shift();
      this.#doubted = true;
      showRefusal(error.message);
    }
  }

  async #take({ page, askedAt }, source, accepted = () => {}) {
    if (!this.element) return;
    const fresh = page?.getElementById(this.id);
    if (!fresh) throw new Error("The answer is not this site's.");
    accepted();
    if (source === this.#elsewhere) this.#elsewhere = null;
    await this.show(() => {
      const badge = this.id === "badge" ? null : page.getElementById("badge");
      morph([fresh, badge].filter(Boolean), () => this.doubt());
      // An answer that the badge is still waiting for may be older than this one.
      if (badge && parts.get("badge")?.#asking) parts.get("badge").doubt();
      watch();
    }, askedAt);
  }
}

function hear(topic, match, version) {
  if (version) heard.set(match, Math.max(version, heard.get(match) ?? 0));
  mayHaveMissedNews ||= topic === "all";
  const table = parts.get("table");
  // Its answer brings the badge along, so no other part need ask.
  if (version && table?.element?.dataset.match === match) return table.catchUp();
  for (const part of parts.values()) {
    const topics = part.element?.dataset.live.split(" ") ?? [];
    if (topic === "all" || topics.includes(topic)) part.doubt();
  }
}

// What these forms do is safe to repeat, and their answer is the part, or leads on.
document.addEventListener("submit", (event) => {
  const button = event.submitter;
  const part = event.target.id === "answers" && parts.get(button?.closest("[data-live]").id);
  if (!part) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target, button));
  const body = () => {
    fields.set("csrfmiddlewaretoken", csrfToken());
    return fields;
  };
  if (!part.deed) part.send({ url: `${button.formAction}?part=1`, body, stands: () => true });
});

// A game must not be dealt to someone who has just gone off, perhaps to send its link.
document.addEventListener("visibilitychange", () => {
  const waiting = document.querySelector("[data-waits]")?.closest("[data-live]");
  if (!waiting) return;
  if (document.hidden) {
    fetch(`${waiting.dataset.source}&left=1`, { keepalive: true }).catch(() => {});
  } else parts.get(waiting.id)?.doubt();
});

// Takes up the parts that are on the page now.
export function watch() {
  for (const [id, part] of parts) if (!part.element) parts.delete(id);
  // table.js has a part of its own kind.
  for (const { id } of document.querySelectorAll("[data-live]:not(#table)")) {
    if (!parts.has(id)) new Part(id);
  }
  follow(hear);
  document.dispatchEvent(new Event("live:shown"));
}
