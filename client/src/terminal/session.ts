import { refuse } from "@affray/shared/index";
import { nearestHint } from "@affray/shared/wording";
import { isRefusal, joinTable, parseLink, type Refusal, type TableConnection } from "../connection/index.ts";
import { budgetLine, entryLine, handoutLines, orderListing } from "./listings.ts";
import { Player } from "./player.ts";
import { promptLines } from "./reactions.ts";
import { printable, Screen, type Streams } from "./screen.ts";
import { commandInJson, spelledCommands } from "./spelled-commands.ts";
import { log, type Reply, type Verb, verbs } from "./verbs.ts";

/** Plays until `quit` or the end of the input, and gives the exit code. */
export async function playInTerminal(
  link: string,
  { name, ...streams }: Streams & { name?: string },
): Promise<number | Refusal> {
  const screen = new Screen(streams);
  try {
    const isInvite = parseLink(link)?.kind === "join";
    const table = await joinTable(link, { name: name ?? (isInvite ? await screen.read("Your name: ") : undefined) });
    if (isRefusal(table)) return refuse(table.error.code, printable(table.error.message));
    if (isInvite) screen.print(`To return to this seat: affray join '${table.link}'`);
    await play(table, screen).finally(() => table.close());
    return table.ending ? 1 : 0;
  } finally {
    screen.close();
  }
}

async function play(table: TableConnection, screen: Screen): Promise<void> {
  const player = new Player(table);
  const { view, member } = table;
  const role = { gm: "the GM", spectator: "a spectator", player: "name" in member && member.name }[member.role];
  const past = await log(player, "5");
  screen.print(`${view.name} (${player.ruleset?.name ?? view.ruleset}). You are ${role}. Type help for the commands.`);
  screen.print(...(isRefusal(past) ? [] : past), ...orderListing(player));
  narrate(player, screen);
  screen.onLeave(() => table.close());

  while (table.status !== "ended") {
    const line = await screen.read("> ");
    if (line === undefined || /^(quit|exit)$/i.test(line)) return;
    const reply = await replyTo(player, line);
    const result = Array.isArray(reply) || isRefusal(reply) ? reply : await table.send(reply);
    if (isRefusal(result)) screen.print(`! ${result.error.message}`);
    else if (Array.isArray(result)) screen.print(...result);
  }
}

/** What a player is being waited for, if anything: a prompt, or a turn. */
function callTo({ table: { view, member }, isOwnTurn }: Player): string | undefined {
  if (member.role !== "player") return undefined;
  return Object.keys(view.prompts)[0] ?? (isOwnTurn ? `${view.round} ${view.turn}` : undefined);
}

/** Prints what happens at the table, whoever caused it. */
function narrate(player: Player, screen: Screen): void {
  const { table } = player;
  let lastStanding = "";
  function tellTurn(): void {
    const { actor, isOwnTurn } = player;
    const { round, turn, prompts, waitingFor } = table.view;
    const mayAct = isOwnTurn && waitingFor === undefined && !isRefusal(actor);
    const lines = mayAct ? ["* Your turn.", ...budgetLine(player, actor)] : promptLines(player);
    const standing = [round, turn, ...Object.keys(prompts), ...lines].join();
    if (lines.length > 0 && standing !== lastStanding) screen.print(lines.join(" "));
    lastStanding = standing;
  }
  let lastCall = callTo(player);
  function ring(): void {
    const call = callTo(player);
    if (call !== undefined && call !== lastCall && player.wantsBell) screen.ring();
    lastCall = call;
  }
  tellTurn();
  table.on("change", tellTurn);
  table.on("change", ring);
  table.on("entry", (entry) => {
    const shown = entry.type === "show" && Object.values(table.view.handouts).at(-1);
    screen.print(entryLine(entry), ...(shown ? handoutLines(shown) : []));
  });
  table.on("status", (status) => {
    if (status !== "ended")
      return screen.print(status === "live" ? "* Connected again." : "* Connection lost. Trying again...");
    if (table.ending) screen.print(`! ${table.ending.error.message}`);
    screen.close();
  });
}

function replyTo(player: Player, line: string): Reply | Promise<Reply> {
  if (line.startsWith("{")) return commandInJson(line);
  const [, first = "", rest = ""] = /^\/?(\S*)\s*(.*)$/s.exec(line) ?? [];
  const word = first.toLowerCase();
  const { own, core } = spelledCommands(player);
  const listed = new Map([...verbs, ...own]);
  if (word === "") return [];
  if (word === "help" || word === "?") return rest === "all" ? describe(core) : [...describe(listed), ...moreHelp];
  const known = new Map([...core, ...listed]);
  const nearest = nearestHint(word.slice(0, 40), ["help", "quit", ...known.keys()]);
  return known.get(word)?.run(player, rest) ?? refuse("invalid", `There is no command "${first}"${nearest}.`);
}

const usageWidth = 29;

const moreHelp = describe(
  new Map([
    ["help", { usage: "help all", help: "List the rest, as in delay after=NAME; a line of JSON works too" }],
    ["quit", { usage: "quit", help: "Leave; your seat stays yours" }],
  ]),
);

function describe(among: ReadonlyMap<string, Omit<Verb, "run">>): string[] {
  return [...among.values()].flatMap(({ usage, help }) =>
    usage.length < usageWidth || !help
      ? [`  ${usage.padEnd(usageWidth)}${help}`.trimEnd()]
      : [`  ${usage}`, `  ${" ".repeat(usageWidth)}${help}`],
  );
}
