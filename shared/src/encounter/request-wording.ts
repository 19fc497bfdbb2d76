import { formatSquare, squareSchema } from "../board/square.ts";
import type { Envelope } from "../protocol/commands.ts";
import { fieldOf } from "./dispatch.ts";
import type { Play } from "./play.ts";

/** What a sentence tells, or what means nothing to a reader. */
const unlisted = ["type", "actor", "key", "wall", "area", "target", "weapon", "item", "at", "to", "path", "open"];

/** "Vera wants to attack Hound with Rifle". Any option follows in brackets, so that the GM sees it before allowing it. */
export function describeRequest(play: Play, command: Envelope, note: string | undefined): string {
  const field = (name: string): unknown => fieldOf(command, name);
  const nameOf = (id: unknown): string | undefined =>
    typeof id === "string" ? play.state.combatants.get(id)?.name : undefined;
  const actor = play.current({ id: String(field("actor")) });
  const gear =
    actor.weapons.find(({ id }) => id === field("weapon"))?.name ??
    actor.items.find(({ id }) => id === field("item"))?.name;
  const path = field("path");
  const square = squareSchema.safeParse(Array.isArray(path) ? path.at(-1) : (field("to") ?? field("at"))).data;
  const aim = [nameOf(field("target")) ?? field("target"), square && formatSquare(square)].filter(Boolean).join(" at ");

  const details = Object.entries(command).flatMap(([name, value]: [string, unknown]) => {
    if (unlisted.includes(name) || value === undefined || value === false) return [];
    if (value === true) return name;
    return `${name} ${(name === "after" && nameOf(value)) || (typeof value === "string" ? value : JSON.stringify(value))}`;
  });
  const remarks = note ? [...details, note] : details;
  return `${actor.name} wants to ${deedOf(command, gear, aim)}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`;
}

function deedOf(command: Envelope, gear: string | undefined, aim: string): string {
  const { type } = command;
  if (type === "move") return `move to ${aim}`;
  if (type === "attack") return `attack ${aim} with ${gear}`;
  if (type === "endTurn") return "end the turn";
  if (type === "door") return `${fieldOf(command, "open") ? "open" : "close"} a door`;
  const words = type.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  if (type === "heal" || type === "delay") return [type, aim, gear && `with ${gear}`].filter(Boolean).join(" ");
  return [`use ${words}`, aim && `on ${aim}`, gear && `with ${gear}`].filter(Boolean).join(" ");
}
