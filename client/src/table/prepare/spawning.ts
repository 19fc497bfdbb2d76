import type { Square } from "@affray/shared/board/square";
import type { KeptCreature } from "@affray/shared/forms/library";
import { namesFor, unnumbered } from "@affray/shared/forms/names";
import { byCreature, settingsCommands, spawnCommands } from "@affray/shared/forms/spawn";
import { siteOf } from "@affray/shared/mechanics/placing";
import { predictState } from "@affray/shared/preview/predicted-table";
import type { CombatantView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { terrainOf } from "@affray/shared/state/state";
import { plural } from "@affray/shared/wording";
import { nanoid } from "nanoid";
import { isPartyMember } from "../combatants/looks.ts";
import { resourcesOf } from "../combatants/resources.ts";
import type { Table } from "../table.ts";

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

/** The side of those who are there already. It may be blank, and another would make the newcomer their enemy. */
export function partySide({ combatants }: Table): string {
  const party = combatants.value.filter(isPartyMember);
  return (party.find(({ controller }) => controller) ?? party[0])?.side ?? "Party";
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
  const { member } = table;
  // A player may not choose an id, and needs none: the board falls back on their own combatant.
  const owner = () =>
    member.role === "player" ? { controller: member.seat, id: undefined } : { controller, id: nanoid(10) };
  const newcomers = names.map((name) => ({ ...recruit, name, ...owner() }));
  const state = predictState(table.knowledge.value);
  const terrain = terrainOf(state, table.scene.value);
  const standing = [...state.combatants.values()].filter(({ scene }) => scene === table.scene.value);
  const placed = spawnCommands(newcomers, siteOf(terrain, table.board.value), standing, near);
  // A player may name a square that the party has not seen, since the GM is then asked.
  const commands = isRefusal(placed) && !table.isGm ? spawnCommands(newcomers, terrain, standing) : placed;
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
