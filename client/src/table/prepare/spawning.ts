import type { Square } from "@affray/shared/board/square";
import { Barriers } from "@affray/shared/board/walls";
import type { KeptCreature } from "@affray/shared/forms/library";
import { namesFor, unnumbered } from "@affray/shared/forms/names";
import { byCreature, settingsCommands, spawnCommands } from "@affray/shared/forms/spawn";
import type { CombatantView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { nanoid } from "nanoid";
import { isPartyMember } from "../combatants/looks.ts";
import { resourcesOf } from "../combatants/resources.ts";
import type { Table } from "../table.ts";
import { wallsHere } from "./map/wall-drawing.ts";

/** A creature whose picture is one of this room's images. */
export type Recruit = KeptCreature;

export function recruitOf(combatant: CombatantView): Recruit {
  const { name, side, size, hidden, playable, picture, darkvision, light, tactics, notes, sheet = {} } = combatant;
  const { weapons = [], items = [], abilities = [], resources = {} } = combatant;
  const lists = { weapons, items, abilities, resources: resourcesOf(resources).map(({ value: _, ...rule }) => rule) };
  return { name, side, size, hidden, playable, picture, darkvision, light, tactics, notes, sheet, ...lists };
}

/** Another of the same kind: with no number after its name, and without its crew. */
export function copyOf({ ruleset }: Table, combatant: CombatantView): Recruit {
  const recruit = recruitOf(combatant);
  const sheet = ruleset.crew?.with(recruit.sheet, []) ?? recruit.sheet;
  return { ...recruit, name: unnumbered(recruit.name), sheet };
}

export interface Spawning {
  count?: number;
  near?: Square;
  controller?: string | undefined;
}

/** Puts creatures on free squares of the board as one step of undo, selects the first, and gives their names. */
export async function spawn(
  table: Table,
  recruit: Recruit,
  { count = 1, near, controller }: Spawning = {},
): Promise<string[] | Refusal> {
  const combatants = table.combatants.value;
  const names = namesFor(
    recruit.name,
    count,
    combatants.map(({ name }) => name),
  );
  const commands = spawnCommands(
    // A player may not choose an id, and needs none: the board falls back on their own combatant.
    names.map((name) => ({ ...recruit, name, controller, id: table.isGm ? nanoid(10) : undefined })),
    { ...table.board.value, toMovement: new Barriers(wallsHere(table)) },
    combatants,
    near ?? (table.isGm ? undefined : combatants.find(isPartyMember)?.at),
  );
  if (isRefusal(commands)) return commands;
  const [first] = commands;
  const label = `The GM adds ${plural(count, "combatant")}.`;
  const all = [...settingsCommands(table.settings.value, [recruit]), ...commands];
  const entry = await table.send(first && all.length === 1 ? { ...first } : { type: "batch", label, commands: all });
  // Where the party has seen no ground yet, only the GM can say where it begins.
  if (isRefusal(entry) && first && !table.isGm && entry.error.code === "forbidden") {
    const asked = await table.send({ type: "ask", command: { ...first } });
    return isRefusal(asked) ? asked : names;
  }
  if (isRefusal(entry)) return byCreature(entry, all);
  table.selection.value = first?.id ? [first.id] : [];
  table.cursor.value = first?.at;
  table.tool.value = undefined;
  return names;
}
