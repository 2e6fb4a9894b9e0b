// SHA-256 (FIPS 180-4). Browsers offer their own only on https, and a club's network is plain http.
const primes = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);

const fraction = (x) => ((x % 1) * 2 ** 32) | 0;
const rotate = (x, by) => (x >>> by) | (x << (32 - by));
const ROUND_CONSTANTS = primes.map((prime) => fraction(Math.cbrt(prime)));
const START = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const whole = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  whole.set([...bytes, 0x80]);
  const view = new DataView(whole.buffer);
  view.setUint32(whole.length - 4, bytes.length * 8);
  return view;
}

function schedule(view, offset) {
  const words = Array.from({ length: 16 }, (_, i) => view.getInt32(offset + 4 * i));
  for (let i = 16; i < 64; i++) {
    const [far, near] = [words[i - 15], words[i - 2]];
    const mixFar = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const mixNear = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words.push((words[i - 16] + mixFar + words[i - 7] + mixNear) | 0);
  }
  return words;
}

function round([a, b, c, d, e, f, g, h], word, i) {
  const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
  const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
  const sum = h + choice + ROUND_CONSTANTS[i] + word;
  return [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
}

export function sha256(text) {
  const view = padded(text);
  let state = START;
  for (let offset = 0; offset < view.byteLength; offset += 64) {
    const mixed = schedule(view, offset).reduce(round, state);
    state = state.map((word, i) => (word + mixed[i]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
