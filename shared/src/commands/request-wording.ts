import { z } from "zod";
import { formatSquare, squareSchema } from "../board/square.ts";
import { formatRolls } from "../dice/roll-wording.ts";
import { fieldOf, type ParsedCommand } from "../engine/dispatch.ts";
import type { Play } from "../engine/play.ts";
import type { Envelope } from "../protocol/commands.ts";
import { signed } from "../wording.ts";

/** What a sentence tells, or what means nothing to a reader. */
const unlisted = [
  "type",
  "actor",
  "key",
  "wall",
  "area",
  "target",
  "weapon",
  "item",
  "at",
  "to",
  "path",
  "open",
  "text",
  "force",
];

/** "Vera wants to attack Hound with Rifle". Any option follows in brackets, so that the GM sees it before allowing it. */
export function describeRequest(play: Play, { command, rule }: ParsedCommand, note: string | undefined): string {
  const field = (name: string): unknown => fieldOf(command, name);
  const nameOf = (id: unknown): string | undefined =>
    typeof id === "string" ? play.state.combatants.get(id)?.name : undefined;
  const actor = play.current({ id: String(field("actor")) });
  const gear =
    actor.weapons.find(({ id }) => id === field("weapon"))?.name ??
    actor.items.find(({ id }) => id === field("item"))?.name;
  const path = field("path");
  const square = squareSchema.safeParse(Array.isArray(path) ? path.at(-1) : (field("to") ?? field("at"))).data;
  const aim = [nameOf(field("target")), square && formatSquare(square), field("area") && "a cloud"]
    .filter(Boolean)
    .join(" at ");

  const details = Object.entries(command).flatMap(([name, value]: [string, unknown]) => {
    if (unlisted.includes(name) || value === undefined || value === false) return [];
    if (name === "rolls") return `real dice: ${formatRolls(command.rolls ?? {}) || "none"}`;
    if (name === "modifier") return value === 0 ? [] : `${signed(Number(value))} to the roll`;
    if (name === "after") return `until after ${nameOf(value)}`;
    const { title = wordsOf(name), format } = metaOf(fieldOf(rule.schema.shape, name));
    if (value === true) return title;
    return `${title}: ${format === "persistent" ? String(value).replaceAll("-", " ") : String(value)}`;
  });
  const remarks = note ? [...details, note] : details;
  return `${actor.name} wants to ${deedOf(command, metaOf(rule.schema).title, gear, aim)}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`;
}

export function describeArrival({ command }: ParsedCommand, note: string | undefined): string {
  return `${fieldOf(command, "name")} is ready to be placed on the board${note ? ` (${note})` : ""}`;
}

function metaOf(schema: unknown): z.GlobalMeta {
  if (!(schema instanceof z.ZodType)) return {};
  return { ...(schema instanceof z.ZodOptional && metaOf(schema.unwrap())), ...schema.meta() };
}

function wordsOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function deedOf(command: Envelope, title: string | undefined, gear: string | undefined, aim: string): string {
  const { type } = command;
  if (type === "move") return `move to ${aim}`;
  if (type === "attack") return `attack ${aim} with ${gear}`;
  if (type === "endTurn") return "end the turn";
  if (type === "door") return `${fieldOf(command, "open") ? "open" : "close"} a door`;
  if (type === "act") return `act: ${fieldOf(command, "text")}`;
  if (type === "heal" || type === "delay") return [type, aim, gear && `with ${gear}`].filter(Boolean).join(" ");
  return [`use ${title ?? wordsOf(type)}`, aim && `on ${aim}`, gear && `with ${gear}`].filter(Boolean).join(" ");
}
