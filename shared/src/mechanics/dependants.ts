// What is on a table relies on its settings: for damage types, materials and conditions.

import { formatSquare } from "../board/square.ts";
import type { Rules } from "../engine/known-conditions.ts";
import type { Play } from "../engine/play.ts";
import type { AbilityStep } from "../protocol/steps.ts";
import { concerning, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";
import { checkLoadout } from "./loadout.ts";
import { firstFault, looseStepsFaults, settingsFaults } from "./references.ts";

/** Refuses settings with which something on the table would stop working, and names it. */
export function checkDependants(play: Play, settings: Game["settings"]): Refusal | undefined {
  const next = { ruleset: play.ruleset, settings };
  const [unsound] = settingsFaults(next);
  if (unsound) {
    const [, list, index] = unsound.path;
    const rule = list === "conditions" && settings.conditions[Number(index)];
    return rule ? wouldBreak(`the condition ${rule.label}`, firstFault([unsound])) : firstFault([unsound]);
  }
  for (const combatant of play.state.combatants.values()) {
    const { name, weapons, abilities, conditions } = combatant;
    play.workBudget.spend("profile", 1 + weapons.length + abilities.length + conditions.length);
    if (play.fault) return play.fault;
    const fault =
      checkLoadout(play.ruleset, settings, combatant) ??
      lostImmunity(play, next, combatant) ??
      lostCondition(play, next, combatant);
    if (fault) return wouldBreak(name, fault);
  }
  for (const { profile, effect, area } of play.state.clouds.values()) {
    const fault = lostDamage(play, next, profile ? [{ damage: profile }] : (effect?.do ?? []));
    if (fault) return wouldBreak(`${effect?.name ?? "the cloud"} at ${formatSquare(area.at)}`, fault);
  }
  return undefined;
}

function wouldBreak(name: string, fault: Refusal | undefined): Refusal | undefined {
  return fault && concerning(`With those settings, ${name} would not work`, fault);
}

/** An immunity to a word that is no longer damage still reads, but as an immunity to a condition. */
function lostImmunity(now: Rules, { ruleset, settings }: Rules, { sheet }: Combatant): Refusal | undefined {
  const words = ruleset.immuneTo?.(sheet, now.settings) ?? [];
  const lost = ruleset.immuneTo?.(sheet, settings).find((word) => !words.includes(word));
  return lost === undefined ? undefined : refuse("bad-profile", `It is immune to "${lost}", which would be unknown.`);
}

function lostCondition(now: Rules, next: Rules, { conditions }: Combatant): Refusal | undefined {
  for (const { label, profile, rule } of conditions) {
    const steps = [...(profile ? [{ damage: profile }] : []), ...(rule ? [{ give: rule }] : [])];
    const fault = lostDamage(now, next, steps);
    if (fault) return concerning(label, fault);
  }
  return undefined;
}

/** What does not read today is no reason to refuse a change, or it would hold up every one. */
function lostDamage(now: Rules, next: Rules, steps: readonly AbilityStep[]): Refusal | undefined {
  const unreadWith = ({ ruleset, settings }: Rules): Refusal | undefined =>
    [...looseStepsFaults({ ruleset, settings }, steps)]
      .map(({ refusal }) => refusal)
      .find(({ error }) => error.code === "bad-profile");
  const fault = unreadWith(next);
  return isRefusal(fault) && !unreadWith(now) ? fault : undefined;
}
