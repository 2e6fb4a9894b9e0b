// The same pizza rules on boardgame.io, with its file store.
const net = require("node:net");
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const pizza = {
  name: "pizza",
  disableUndo: true,
  setup: ({ random }) => ({ left: 10 + random.Die(20), last: 0, loser: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    bite({ G, playerID }, size) {
      if (![1, 2, 3].includes(size) || size > G.left || size === G.last) return INVALID_MOVE;
      G.left -= size;
      G.last = size;
      // With 1 left after a 1 the opponent is skipped, and the mover eats the poison.
      if (G.left === 0 || (G.left === 1 && size === 1)) G.loser = playerID;
    },
  },
  endIf: ({ G }) => (G.loser === null ? undefined : { loser: G.loser }),
};

// boardgame.io has no option for the address, and would listen on all of them.
const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (port, ready) {
  return listen.call(this, port, "127.0.0.1", ready);
};

const db = new FlatFile({ dir: "store", logging: false });
Server({ games: [pizza], db, origins: [] }).run(
  Number(process.argv[2]),
  () => console.log("ready"),
);
