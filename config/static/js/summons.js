// When a room deals you in, or it becomes your move there, one tab goes to that table.
import { leaveFor } from "./requests.js";
import { remember } from "./storage.js";
import { claim } from "./tabs.js";

const RENEW_MS = 3000;

function summons() {
  const link = document.querySelector("[data-summons]");
  return { url: link?.getAttribute("href"), isMove: link?.dataset.summons === "LIVE_MOVE" };
}

// A page that was opened on purpose during the game is left alone until there is news.
let last = summons();

document.addEventListener("live:shown", async () => {
  const [before, { url, isMove }] = [last, summons()];
  last = { url, isMove };
  const isNews = url !== before.url || (isMove && !before.isMove);
  // These find their own way there.
  const onItsWay = `#table[data-url="${url}"], #table:is([data-pause], [data-in-round]), #room`;
  if (!url || !isNews || document.querySelector(onItsWay) || !await claim("table")) return;
  remember("sessionStorage", "summoned", true);
  leaveFor(url);
});

// While this tab is at the table, no other need come.
setInterval(() => document.querySelector("#table[data-in-round]") && claim("table"), RENEW_MS);
