// One socket a tab. It only makes a page ask sooner: nothing depends on it.
const PING_MS = 20000;
const PONG_MS = 5000;
const LONGEST_RETRY_MS = 15000;

let query = "";
let socket = null;
let failures = 0;
// For the first socket alone: the server tells it whether the page has missed a notice.
let drawnAt = document.body.dataset.drawn;
let hear, retry, unanswered;

export const isOpen = () => socket !== null && socket.readyState === WebSocket.OPEN;

// `listener` gets each notice's topic, match and version, and "all" if one may have been missed.
export function follow(listener) {
  hear = listener;
  const wanted = new URLSearchParams();
  for (const topic of ["match", "challenge", "room", "lobby", "player"]) {
    const value = document.querySelector(`[data-${topic}]`)?.dataset[topic];
    if (value) wanted.set(topic, value);
  }
  // A player hears of all their games, so one socket lasts from a game to the next.
  if (document.querySelector("[data-match][data-own]") && wanted.has("player")) {
    wanted.delete("match");
  }
  if (String(wanted) === query) return;
  query = String(wanted);
  connect();
}

function drop() {
  clearTimeout(retry);
  clearTimeout(unanswered);
  const old = socket;
  socket = null;
  if (!old) return;
  old.onmessage = old.onclose = null;
  // Closing one that is still opening would log an error.
  if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
  else old.close();
}

function connect() {
  drop();
  if (!query) return;
  const drawn = drawnAt ? `&drawn=${drawnAt}` : "";
  drawnAt = "";
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/live/?${query}${drawn}`);
  } catch {
    return; // Sockets are forbidden here.
  }
  socket.onopen = () => {
    failures = 0;
    if (!drawn) hear("all");
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(unanswered);
    const { topic, match = new URLSearchParams(query).get("match"), version } = JSON.parse(data);
    hear(topic, match, version);
  };
  socket.onclose = () => {
    drop();
    const pause = Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS);
    retry = setTimeout(connect, pause * (0.75 + Math.random() / 2));
    if (failures === 1) hear("all");
  };
}

// After a sleep or a change of network, a socket can look open and be dead.
function ping() {
  if (!socket) return;
  clearTimeout(unanswered);
  unanswered = setTimeout(connect, PONG_MS);
  if (isOpen()) socket.send("ping");
}

function wake() {
  if (!query || document.hidden) return;
  hear("all");
  if (socket) ping();
  else connect();
}

setInterval(ping, PING_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
