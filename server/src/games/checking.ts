import { fullRegistryOf } from "@affray/shared/autoplay/command";
import { openingOf } from "@affray/shared/commands/opening";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { LocalTable } from "@affray/shared/local-table";
import type { Command } from "@affray/shared/protocol/commands";
import { foremost, isRefusal } from "@affray/shared/refusal";
import { faultInMembers } from "./members.ts";

/** Why a module's ruleset cannot be served, if it cannot. This runs the game's code, and lets through what that throws. */
export function faultIn(ruleset: Ruleset): string | undefined {
  return (
    faultInMembers(ruleset) ??
    faultInCommands(ruleset) ??
    refusalOf("Every setting needs a sound default", openingOf(ruleset, {})) ??
    refusalOf(
      "A style is refused",
      foremost(...(ruleset.styles ?? []).map(({ settings }) => openingOf(ruleset, { settings }))),
    ) ??
    faultInTypical(ruleset) ??
    refusalOf("Its sample is refused", openingOf(ruleset, { commands: ruleset.sample?.commands }))
  );
}

function refusalOf(subject: string, outcome: unknown): string | undefined {
  return isRefusal(outcome) ? `${subject}: ${outcome.error.message}` : undefined;
}

function faultInCommands(ruleset: Ruleset): string | undefined {
  const types = [
    ...fullRegistryOf({ ...ruleset, commands: [] }).keys(),
    ...(ruleset.commands ?? []).map(({ schema }) => schema.shape.type.value),
  ];
  const repeated = types.find((type, index) => types.indexOf(type) < index);
  return repeated && `There is already a command "${repeated}".`;
}

/** Two typical combatants play a turn, which calls each of the hooks that every game has. */
function faultInTypical(ruleset: Ruleset): string | undefined {
  const { sheet, weapon } = ruleset.typical;
  const table = new LocalTable(ruleset, seededDice(1));
  for (const [x, id] of ["a", "b"].entries()) {
    const added = table.send({ type: "add", id, name: "Typical", at: [x, 0], sheet, weapons: [{ ...weapon, id }] });
    if (isRefusal(added)) return refusalOf("Its typical sheet or weapon is refused", added);
  }
  const pools = table.view().combatants.a?.pools ?? {};
  const stray = Object.keys(pools).find((id) => !ruleset.pools.some((pool) => pool.id === id));
  if (stray !== undefined) return `poolsOf gives "${stray}", which is not in pools.`;
  // A game may refuse any of these; only an exception is a fault.
  const turn: Command[] = [
    { type: "start", order: ["a", "b"] },
    { type: "attack", actor: "a", weapon: "a", target: "b" },
    { type: "damage", target: "b", profile: weapon.profile },
    { type: "heal", target: "b", amount: 1 },
    { type: "endTurn", actor: "a" },
    { type: "finish" },
    { type: "rest", length: "long" },
  ];
  for (const command of turn) table.send(command);
  return undefined;
}
