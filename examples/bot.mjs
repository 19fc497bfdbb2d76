// Opens a sample fight, takes a seat, and shoots until the target falls.
import { createRoom, formatLedger, isRefusal, joinTable } from "affray/client";

const origin = process.argv[2] ?? "http://127.0.0.1:2567";

async function must(pending) {
  const result = await pending;
  if (isRefusal(result)) throw new Error(result.error.message);
  return result;
}

const room = await must(createRoom(origin, { ruleset: "aggravated", sample: true }));
const gm = await must(joinTable(room.links.gm));
const bot = await must(joinTable(room.links.invite, { name: "Bot" }));
bot.on("entry", ({ seq, text }) => console.log(seq, text));

await must(bot.send({ type: "claim", target: "imani" }));
await must(gm.send({ type: "start", order: ["imani"] }));

let shot;
while (bot.view.combatants.knuckles.status === "up") {
  shot = await must(bot.send({ type: "attack", actor: "imani", weapon: "rifle", target: "knuckles" }));
  await must(bot.send({ type: "endTurn", actor: "imani" }));
}

console.log(formatLedger(shot.ledger).join("\n"));
console.log(`Watch the replay at ${room.links.spectator}`);
bot.close();
gm.close();
