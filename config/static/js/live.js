// One socket a tab. It only says what changed; each part of the page then fetches its own view,
// on the event `live-TOPIC`. While there is no socket the same events fire on a timer.
import { showTrouble } from "./notices.js";

const TOPICS = ["match", "challenge", "lobby", "player"];
const POLL_MS = 2500;
const PING_MS = 20000;
const PONG_MS = 5000;
const LONGEST_RETRY_MS = 15000;

let query = "";
let socket = null;
let failures = 0;
let retry, unanswered;

export function follow() {
  const wanted = new URLSearchParams();
  for (const topic of TOPICS) {
    const value = document.querySelector(`[data-${topic}]`)?.dataset[topic];
    if (value) wanted.set(topic, value);
  }
  if (String(wanted) === query) return;
  query = String(wanted);
  connect();
}

function tell(topic, version) {
  document.body.dispatchEvent(new CustomEvent(`live-${topic}`, { detail: { version } }));
}

function catchUp() {
  for (const topic of TOPICS) tell(topic);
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
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/live/?${query}`);
  } catch {
    return; // Sockets are forbidden here, and the timer carries on.
  }
  socket.onopen = () => {
    failures = 0;
    catchUp();
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(unanswered);
    const { topic, version } = JSON.parse(data);
    if (topic === "all") catchUp();
    else tell(topic, version);
  };
  socket.onclose = () => {
    drop();
    const pause = Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS);
    retry = setTimeout(connect, pause * (0.75 + Math.random() / 2));
  };
}

const isOpen = () => socket?.readyState === WebSocket.OPEN;

// After a sleep or a change of network, a socket can look open and be dead.
function ping() {
  if (!isOpen()) return;
  clearTimeout(unanswered);
  unanswered = setTimeout(connect, PONG_MS);
  socket.send("ping");
}

function wake() {
  if (!query || document.hidden) return;
  catchUp();
  if (socket) ping();
  else connect();
}

setInterval(() => query && !isOpen() && catchUp(), POLL_MS);
setInterval(ping, PING_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => query && showTrouble("offline"));
addEventListener("pageshow", (event) => event.persisted && wake());
