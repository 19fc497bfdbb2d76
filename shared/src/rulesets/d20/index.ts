import { diceOf } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import type { Allowance, Strike } from "../../engine/ruleset.ts";
import { recordOf } from "../../protocol/view.ts";
import type { Cloud, Combatant, Condition } from "../../state/records.ts";
import { modifiersOf } from "./attack-roll.ts";
import { offGuard } from "./conditions.ts";
import { checkDefences } from "./defence-lists.ts";
import { explainDefence } from "./defence-wording.ts";
import { addDamage } from "./extra-damage.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { isImmune, wordsImmuneTo } from "./immunities.ts";
import { saveKinds } from "./lexicon.ts";
import { checkNamesDiffer } from "./own-words.ts";
import { inForce } from "./persistent.ts";
import { explainProfile, type Profile, wordsOf } from "./profile.ts";
import { parseProfile } from "./profile-parser.ts";
import { assistRule, firstAidRule } from "./recovery.ts";
import type { D20Settings } from "./settings.ts";
import { type D20Sheet, type D20Weapon, hasVoidHealing, seesAllAround, traitAmong } from "./sheet.ts";
import { catchInArea, reachOf, strike } from "./strike.ts";
import { rollFlatChecks, tickConditions } from "./turn.ts";

/** The part of a ruleset that the d20 games share. */
export function d20Ruleset<G extends D20Game>(rules: D20Rules<G>) {
  return {
    commands: [assistRule(rules), firstAidRule<G>()],
    allowsNonlethal: true,
    modifiedFields: { defence: "ac", speed: "speed" },
    attackModifiers: modifiersOf<G>,

    checkSettings: checkNamesDiffer,
    checkSheet: (sheet: G["sheet"], settings: G["settings"]) => checkDefences(rules, sheet, settings),
    explainDefence: (field: string, text: string, settings: G["settings"]) =>
      explainDefence(field, text, rules.lexicon, settings),
    damageWords: ({ extraTypes, materials }: D20Settings) => [
      ...rules.lexicon.types.map((name) => ({ name, colour: rules.lexicon.colours?.[name] })),
      ...extraTypes,
      ...materials.map((name) => ({ name })),
    ],
    loreOf: ({ traits, immunities, weaknesses, resistances }: D20Sheet) => ({
      traits,
      immunities,
      weaknesses,
      resistances,
    }),

    saves: {
      names: saveKinds,
      sides: 20,
      bonusOf: ({ saves }: D20Sheet, save: string) => recordOf(saves, save) ?? 0,
      hasDegrees: ({ saveDegrees }: D20Settings) => saveDegrees,
    },
    shrugsOff: ({ sheet }: Combatant<G>, condition: string, settings: G["settings"]) =>
      isImmune(rules, sheet, condition, settings) ? "it is immune" : undefined,
    isImmune: ({ sheet }: Combatant<G>, tag: string, settings: G["settings"]) => isImmune(rules, sheet, tag, settings),
    immuneTo: (sheet: G["sheet"], settings: G["settings"]) => wordsImmuneTo(rules, sheet, settings),
    flanked: ({ flanking, conditions }: D20Settings, target?: Combatant<G>) =>
      flanking && !(target && seesAllAround(target.sheet))
        ? (conditions.find(({ id }) => id === offGuard.id) ?? offGuard)
        : undefined,
    spurnsMagic: ({ sheet }: Combatant<G>) => hasVoidHealing(sheet),
    phases: ({ sheet }: Combatant<G>) => traitAmong(sheet, "phasing") !== undefined,
    coneDegrees: ({ coneDegrees }: D20Settings) => coneDegrees,

    parseProfile: (text: string, settings: D20Settings) => parseProfile(text, rules.lexicon, settings),
    explainProfile,
    addDamage: (profile: Profile, more: number | string, settings: D20Settings) =>
      addDamage(profile, more, rules.lexicon, settings),
    tagsOf: wordsOf,
    reachOf: (profile: Profile, settings: G["settings"]) => reachOf(rules, profile, settings),
    // House ruling: a cone or a line can be aimed at any square that it would cover.
    rangeOf: ({ range }: D20Weapon, { shape }: Profile) =>
      shape && shape.kind !== "burst" ? Math.max(range, shape.radius) : range,

    initiativeOf: ({ sheet }: Combatant<G>) => diceOf(1, 20, sheet.initiative),
    allowanceOf: ({ sheet }: Combatant<G>, { actionsPerTurn }: D20Settings): Allowance => ({
      actions: actionsPerTurn,
      speed: sheet.speed,
      movingTakesActions: true,
    }),

    strike: (play: Play<G>, blow: Strike<G>) => strike(rules, play, blow),
    enterCloud: (passage: Passage<G>, profile: Profile, { area, id }: Cloud) =>
      catchInArea(rules, passage, profile, area, id),
    inForce: (conditions: readonly Condition[], settings: G["settings"]) => inForce(rules, conditions, settings),
    startTurn: (play: Play<G>, combatant: Combatant<G>) => tickConditions(rules, play, combatant),
    endTurn: (play: Play<G>, combatant: Combatant<G>) => rollFlatChecks(rules, play, combatant),
  };
}
