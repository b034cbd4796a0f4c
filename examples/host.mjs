// A host in Node, over the bridge: `node host.mjs mcr`. It needs `rulepack` on the PATH.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";

const bridge = spawn("rulepack", ["serve"], { stdio: ["pipe", "pipe", "inherit"] });
const pending = new Map();
let lastId = 0;

createInterface({ input: bridge.stdout }).on("line", (line) => {
  const { id, result, error } = JSON.parse(line);
  const { resolve, reject } = pending.get(id);
  pending.delete(id);
  if (error) reject(new Error(error.message));
  else resolve(result);
});

const call = (method, params) =>
  new Promise((resolve, reject) => {
    pending.set(++lastId, { resolve, reject });
    bridge.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params }) + "\n");
  });

const pack = process.argv[2] ?? "mcr";
const listed = (await call("list")).packs.find(({ id }) => id === pack);
if (!listed?.descriptor) throw new Error(`pack ${pack}: ${listed?.problem ?? "not installed"}`);
const { bots, profiles } = listed.descriptor;
const players = ["Ann", "Bo", "Cy", "Di"].slice(0, Math.max(...profiles[0].players));
const { match, commitment } = await call("create", {
  pack,
  players,
  options: { hands: 1 },
  bots: players.map((_, player) => (player === 0 ? null : bots[0])),
});
console.log("Commitment", commitment);

for (let seen = 0; ; ) {
  const { finished } = await call("tick", { match }); // the bots' moves, and timeouts
  for (const event of await call("events", { match, player: 0, after: seen })) {
    seen = event.number;
    if (event.text) console.log(event.text);
  }
  if (finished) break;
  // A real host waits here for Ann's token, or for the deadline that tick gave.
  const [offer] = await call("offers", { match, player: 0 });
  if (offer) await call("submit", { match, player: 0, token: offer.token });
  else await call("expire", { match });
}

console.log("Scores", ...(await call("results", { match })).scores);
const { seed } = await call("reveal_seed", { match });
const hash = createHash("sha256").update("rulepack.commitment.1").update(seed, "hex").update(match);
console.log("Seed", seed, hash.digest("hex") === commitment ? "(as committed)" : "(CHANGED)");
bridge.stdin.end();
