// Posts each turn of a table to a Discord-style webhook: node chat-bridge.mjs SPECTATOR_LINK WEBHOOK_URL
import { setTimeout as sleep } from "node:timers/promises";
import { isRefusal, joinTable } from "affray/client";

const longestMessage = 2_000;
const suppressEmbeds = 1 << 2;
const fence = "```";
const room = longestMessage - 2 * (fence.length + 1);

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [link, webhook] = process.argv.slice(2);
if (!URL.canParse(webhook)) fail("Usage: node chat-bridge.mjs SPECTATOR_LINK WEBHOOK_URL");
const table = await joinTable(link);
if (isRefusal(table)) fail(table.error.message);
if (table.member.role !== "spectator") fail("Use the spectator link. Any other would post the table's secrets.");

/** In a code block nothing is markup, a link or a mention. A zero-width space keeps backticks from closing it. */
function messagesOf(lines) {
  const messages = [""];
  for (const line of lines) {
    const text = `${line.replaceAll("`", "`\u200b")}\n`;
    if (messages.at(-1) && messages.at(-1).length + text.length > room) messages.push("");
    for (const character of text) {
      if (messages.at(-1).length + character.length > room) messages.push("");
      messages[messages.length - 1] += character;
    }
  }
  return messages.filter((text) => text.trim()).map((text) => `${fence}\n${text}${fence}`);
}

async function post(content) {
  const body = JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: suppressEmbeds });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  for (;;) {
    const response = await fetch(webhook, { ...request, signal: AbortSignal.timeout(30_000) }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return;
    if (response && response.status !== 429 && response.status < 500) fail(`The webhook answered ${response.status}.`);
    console.error(`The webhook ${response ? `answered ${response.status}` : "cannot be reached"}. Trying again.`);
    await sleep(1_000 * Number(response?.headers.get("retry-after") ?? 5));
  }
}

const lines = [];
let posting = Promise.resolve();

function flush() {
  for (const message of messagesOf(lines.splice(0))) posting = posting.then(() => post(message));
}

table.on("entry", ({ text, turn, standing }) => {
  lines.push(text);
  if (standing) lines.push(`Left standing: ${standing}.`);
  if (turn || standing || table.view.turn === null) flush();
});
table.on("status", (status) => {
  if (status !== "ended") return;
  flush();
  posting.then(() => fail(table.ending.error.message));
});
console.log("Following the table.");
