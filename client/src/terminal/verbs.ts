import { isInReach } from "@affray/shared/board/doors";
import { splitAddressee } from "@affray/shared/forms/addressee";
import { type Command, centreOf, distanceToSegment, refuse, turnOf } from "@affray/shared/index";
import { formatLedger, isRefusal, type LogEntry, type Refusal, type Square } from "../connection/index.ts";
import { boardPicture } from "./board-picture.ts";
import { entryLine, notesListing, orderListing, sheetListing } from "./listings.ts";
import { pick, squareIn } from "./naming.ts";
import type { Figure, Player } from "./player.ts";
import { answer, respond } from "./reactions.ts";

/** Lines to print, a command to send, or why not. */
export type Reply = string[] | Command | Refusal;

export interface Verb {
  usage: string;
  help: string;
  run(player: Player, rest: string): Reply | Promise<Reply>;
}

function acting(run: (player: Player, actor: Figure, rest: string) => Reply): Verb["run"] {
  return (player, rest) => {
    const { actor } = player;
    return isRefusal(actor) ? actor : run(player, actor, rest);
  };
}

/** Splits "the collector with fire axe" at its keyword. */
function around(keyword: string, text: string): [string, string] {
  const [, before = text, after = ""] = new RegExp(`^(.*?)(?:^|\\s+)${keyword}\\s+(.*)$`, "i").exec(text) ?? [];
  return [before, after];
}

const attack = acting((player, actor, rest) => {
  const words = rest.replace(/(^|\s+)non-?lethal(ly)?$/i, "");
  const [aim, means] = around("with", words);
  if (!aim) return refuse("invalid", "Say whom or where: attack TARGET, or attack X Y.");
  const weapons = actor.weapons ?? [];
  const weapon = means ? pick(means, weapons, "weapon") : weapons[0];
  if (!weapon || isRefusal(weapon)) return weapon ?? refuse("not-found", `${actor.name} has no weapon.`);
  const strike = { type: "attack", actor: actor.id, weapon: weapon.id, ...(words !== rest && { nonlethal: true }) };
  const at = squareIn(aim);
  if (at) return { ...strike, at };
  const target = player.find(aim);
  return isRefusal(target) ? target : { ...strike, target: target.id };
});

const use = acting((player, actor, rest) => {
  const [aimed, walk] = around("from", rest);
  const [what, whom] = around("(?:on|at)", aimed);
  const items = actor.items ?? [];
  // A name may itself hold one of the keywords.
  const means = [...(actor.abilities ?? []), ...items];
  const whole = pick(rest, means, "ability or item");
  const chosen = isRefusal(whole) ? pick(what, means, "ability or item") : whole;
  if (isRefusal(chosen)) return chosen;
  const [aim, start] = chosen === whole ? ["", ""] : [whom, walk];
  if (items.some((item) => item === chosen)) {
    const target = aim ? player.find(aim) : actor;
    return isRefusal(target) ? target : { type: "heal", actor: actor.id, item: chosen.id, target: target.id };
  }
  const [at, to] = [squareIn(aim), squareIn(start)];
  if (start && !to) return refuse("invalid", "Say where to move first, as in from 3 4.");
  const command = { type: "use", actor: actor.id, ability: chosen.id, ...(to && { to }) };
  if (at || !aim) return { ...command, ...(at && { at }) };
  const one = player.find(aim);
  const named = isRefusal(one) ? aim.split(/\s*,\s*(?:and\s+)?|\s+and\s+/i).map((name) => player.find(name)) : [one];
  return named.find(isRefusal) ?? { ...command, targets: named.flatMap((each) => (isRefusal(each) ? [] : each.id)) };
});

const escapeFrom = acting(({ knowledge }, actor, rest) => {
  const escapes = knowledge && turnOf(knowledge, actor.id)?.escapes;
  const conditions = Object.entries(actor.conditions)
    .filter(([id]) => escapes?.some(({ condition }) => condition === id) ?? true)
    .map(([id, { label }]) => ({ id, name: label }));
  const condition = pick(rest.replace(/^from\s+/i, ""), conditions, "condition to escape");
  return isRefusal(condition) ? condition : { type: "escape", actor: actor.id, condition: condition.id };
});

function walk(verb: string, manner: { careful?: true } = {}): Verb["run"] {
  return acting((_player, actor, rest) => {
    const to = squareIn(rest.replace(/^to\s+/i, ""));
    return to ? { type: "move", actor: actor.id, to, ...manner } : refuse("invalid", `Say where, as in ${verb} 3 4.`);
  });
}

function door(open: boolean): Verb["run"] {
  return acting(({ table: { walls, view } }, actor, rest) => {
    const typed = squareIn(rest.replace(/^(the )?door\s*/i, ""));
    const near = centreOf(typed ?? actor.at);
    const [nearest] = [...walls]
      .filter(([, wall]) => wall.door && wall.open !== open && wall.scene === view.scene)
      .map(([id, { parts }]) => ({
        id,
        isFar: !typed && !isInReach(parts, actor),
        away: Math.min(...parts.map((part) => distanceToSegment(part, near))),
      }))
      .sort((a, b) => Number(a.isFar) - Number(b.isFar) || a.away - b.away);
    if (!nearest) return refuse("not-found", `There is no ${open ? "closed" : "open"} door in view.`);
    return { type: "door", wall: nearest.id, open, actor: actor.id };
  });
}

function board(player: Player, rest: string): Reply {
  const { actor, combatants } = player;
  const square = squareIn(rest);
  const named = rest && !square ? player.find(rest) : undefined;
  if (isRefusal(named)) return named;
  const usual: Square = (isRefusal(actor) ? combatants[0] : actor)?.at ?? [0, 0];
  return [...boardPicture(player, square ?? named?.at ?? usual), ...orderListing(player)];
}

async function recent({ table }: Player, count: number): Promise<LogEntry[] | Refusal> {
  return table.api.wholeLog(Math.max(0, table.view.seq - count));
}

function numberIn(text: string): number | undefined | Refusal {
  if (!text) return undefined;
  return /^#?[1-9]\d{0,8}$/.test(text)
    ? Number(text.replace("#", ""))
    : refuse("invalid", `"${text}" is not a number.`);
}

export async function log(player: Player, rest: string): Promise<string[] | Refusal> {
  const count = numberIn(rest) ?? 10;
  const entries = isRefusal(count) ? count : await recent(player, count);
  return isRefusal(entries) ? entries : entries.map(entryLine);
}

async function ledger(player: Player, rest: string): Promise<Reply> {
  const seq = numberIn(rest);
  if (isRefusal(seq)) return seq;
  const found = seq === undefined ? await recent(player, 50) : await player.table.api.log(seq - 1, 1);
  if (isRefusal(found)) return found;
  const entry = Array.isArray(found)
    ? found.findLast(({ ledger }) => ledger.length > 0)
    : found.entries.find((each) => each.seq === seq);
  if (!entry) return refuse("not-found", seq ? `Your log has no entry ${seq}.` : "Nothing has been rolled lately.");
  return [entryLine(entry), ...formatLedger(entry.ledger).map((line) => `  ${line}`)];
}

function wait(player: Player): Promise<Reply> {
  const { table } = player;
  return new Promise((resolve) => {
    const check = (): void => {
      const { prompts, waitingFor, round } = table.view;
      const isCalled = waitingFor === undefined ? player.isOwnTurn || round === 0 : Object.keys(prompts).length > 0;
      if (!isCalled && table.status !== "ended") return;
      for (const stop of stops) stop();
      resolve([]);
    };
    const stops = [table.on("change", check), table.on("status", check)];
    check();
  });
}

const rows: [usage: string, help: string, run: Verb["run"]][] = [
  ["board [X Y | NAME]", "Draw the board, around you or somewhere else", board],
  ["order", "List everyone, in turn order", orderListing],
  [
    "sheet [NAME]",
    "Show pools, weapons, abilities and items",
    (player, rest) => {
      const figure = player.find(rest || "me");
      return isRefusal(figure) ? figure : sheetListing(player, figure);
    },
  ],
  ["log [COUNT]", "Show the last entries", log],
  ["ledger [NUMBER]", "Show every die and rule behind an entry", ledger],
  [
    "claim [NAME]",
    "Take a free character",
    (player, rest) => {
      const free = player.combatants.filter(({ playable, controller }) => playable && !controller);
      const target = pick(rest, [...free, ...(player.table.view.freeUnderFog ?? [])], "free character");
      return isRefusal(target) ? target : { type: "claim", target: target.id };
    },
  ],
  [
    "release [NAME]",
    "Give a free character back",
    (player, rest) => {
      const target = pick(rest, player.own, "character of yours");
      return isRefusal(target) ? target : { type: "release", target: target.id };
    },
  ],
  [
    "as NAME",
    "Choose which of your characters acts outside its turn",
    (player, rest) => {
      const figure = pick(rest, player.own, "character of yours");
      if (isRefusal(figure)) return figure;
      player.chosen = figure.id;
      return [`You act as ${figure.name}, except in another of your characters' turns.`];
    },
  ],
  ["move X Y", "Walk there by the shortest way", walk("move")],
  ["step X Y", "Take one careful step, to which nobody can react", walk("step", { careful: true })],
  ["attack TARGET [with WEAPON]", "TARGET is a name, a mark or X Y; end with nonlethal to spare", attack],
  ["use ABILITY [on TARGETS] [from X Y]", "Or an item. TARGETS is names with commas, or X Y; from walks first", use],
  ["escape [CONDITION]", "Try to get free of a condition", escapeFrom],
  ["open [X Y]", "Open the nearest door", door(true)],
  ["close [X Y]", "Close the nearest door", door(false)],
  [
    "act TEXT",
    "Spend an action on something else",
    acting((_player, actor, text) => ({ type: "act", actor: actor.id, text })),
  ],
  ["end", "End your turn", acting((_player, actor) => ({ type: "endTurn", actor: actor.id }))],
  [
    "autoplay",
    "Let the table play the rest of your turn",
    acting((_player, actor) => ({ type: "autoplay", actor: actor.id })),
  ],
  ["yes", "Use the reaction that you are asked about", respond(true)],
  ["no", "Let it pass", respond(false)],
  ["react NAME ask|always|never", "Choose whether a reaction asks first", answer],
  ["wait", "Read no more until your turn, a prompt, or the fight's end", wait],
  ["say TEXT", "Talk to the table", (_player, text) => ({ type: "chat", text })],
  ["whisper TEXT", "Talk to the GM alone", (_player, text) => ({ type: "chat", text, secret: true })],
  [
    "tell NAME TEXT",
    "Whisper to one player; the GM can read it too",
    ({ table }, rest) => {
      const told = splitAddressee(rest, table.attendance.seats);
      return isRefusal(told) ? told : { type: "chat", secret: true, ...told };
    },
  ],
  ["notes", "Show the board's labels and notes, and your handouts", notesListing],
  [
    "bell",
    "Turn off, or on again, the bell for your turn and for prompts",
    (player) => {
      player.wantsBell = !player.wantsBell;
      return [`The bell is ${player.wantsBell ? "on" : "off"}.`];
    },
  ],
  ["roll DICE", "Roll, as in roll 2d6+1 or roll 2d20kh1+5 # stealth", (_player, dice) => ({ type: "roll", dice })],
];

export const verbs: ReadonlyMap<string, Verb> = new Map(
  rows.map(([usage, help, run]) => [usage.replace(/ .*/, ""), { usage, help, run }]),
);
