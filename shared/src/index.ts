// affray/rules: the games with no server, and all that is needed to write another.

export { z } from "zod";
export { type FightResult, forecast, runFights, type Staged, stageForecast, summarise } from "./autoplay/forecast.ts";
export { optionsOf } from "./autoplay/options.ts";
export { type ReplayedFight, replayFight } from "./autoplay/replay.ts";
export { suggestTurn } from "./autoplay/suggestion.ts";
export { contains, type Region } from "./board/region.ts";
export { type Area, layShape, reachOf, regionOf, type Shape } from "./board/shapes.ts";
export { hasLineOfEffect, hasLineOfSight } from "./board/sight.ts";
export {
  areAdjacent,
  distance,
  type Footprint,
  formatSquare,
  gap,
  overlap,
  type Square,
  squareSchema,
  squaresOf,
} from "./board/square.ts";
export type { Terrain } from "./board/terrain.ts";
export { centreOf, distanceToSegment, type Point } from "./board/walls.ts";
export { correctPools } from "./commands/corrections.ts";
export { type Dice, type Die, type Purpose, type Rolls, sumOf } from "./dice/dice.ts";
export { averageOf, type DiceExpression, diceOf, flat, formatDice, parseDice } from "./dice/expression.ts";
export { seededDice } from "./dice/seeded-dice.ts";
export { type CommandRule, rule } from "./engine/command-rule.ts";
export { conditionsOn, knownConditions } from "./engine/known-conditions.ts";
export type { Cause, Passage, Rolled, Term, Test } from "./engine/passage.ts";
export type { Play } from "./engine/play.ts";
export { afterReactions } from "./engine/reactions.ts";
export type {
  Allowance,
  Attack,
  AttackResult,
  ConditionInfo,
  Healing,
  PoolInfo,
  Reach,
  Ruleset,
  Saves,
  Strike,
} from "./engine/ruleset.ts";
export { type Outcome, outcomesOf } from "./ledger/outcomes.ts";
export { formatFaces, formatHeading, formatLedger, formatStep } from "./ledger/sentences.ts";
export type { Cue, Modifier, PassageView, Status, Step } from "./ledger/steps.ts";
export { limits } from "./limits.ts";
export { LocalTable } from "./local-table.ts";
export { checkActions, checkCanAct, spend } from "./mechanics/actions.ts";
export { type Aim, aimAt, fallShort, findAim, findLine } from "./mechanics/aim.ts";
export { findWeapon } from "./mechanics/attack.ts";
export { endCloud, formCloud, type NewCloud } from "./mechanics/clouds.ts";
export {
  endCondition,
  endConditions,
  hasCondition,
  type Infliction,
  inflict,
  instancesOf,
} from "./mechanics/conditions.ts";
export { crewOf } from "./mechanics/crew.ts";
export { caughtIn, exposed } from "./mechanics/occupancy.ts";
export { previewOf } from "./preview/command-preview.ts";
export { type CombatantOdds, type Odds, oddsOf } from "./preview/odds.ts";
export type { Knowledge } from "./preview/predicted-table.ts";
export {
  type AbilityPreview,
  type EscapePreview,
  type MovePreview,
  previewMove,
  previewStrike,
  type StrikeCommand,
  type StrikePreview,
  type TurnPreview,
  turnOf,
} from "./preview/rehearsal.ts";
export { rehearse } from "./preview/rehearse.ts";
export type { Ability, Resource } from "./protocol/abilities.ts";
export type { Forecast, ForecastRequest, Option, Options, Tactics } from "./protocol/autoplay.ts";
export type { Member } from "./protocol/calls.ts";
export { type Command, commandSchema, commandSchemas } from "./protocol/commands.ts";
export { type WeaponBase, weaponBaseSchema } from "./protocol/gear.ts";
export type { LogEntry } from "./protocol/log.ts";
export { type CoreSettings, coreSettingsSchema } from "./protocol/settings.ts";
export {
  type AbilityStep,
  type AbilityTest,
  type ConditionRule,
  conditionsSetting,
  type Grant,
  profileSchema,
} from "./protocol/steps.ts";
export { type CombatantView, changedCombatant, type View, type ViewChange } from "./protocol/view.ts";
export { concerning, foremost, isRefusal, type Refusal, type RefusalCode, refuse } from "./refusal.ts";
export { aggravated } from "./rulesets/aggravated/index.ts";
export { crimsonBlues } from "./rulesets/crimson-blues/index.ts";
export {
  byDegrees,
  marginOf,
  modifiersOf,
  profileWielded,
  resultOf,
  rollSingleAttack,
  settleAttack,
} from "./rulesets/d20/attack-roll.ts";
export type { D20Game, D20Rules } from "./rulesets/d20/game.ts";
export { d20Ruleset } from "./rulesets/d20/index.ts";
export type { Lexicon } from "./rulesets/d20/lexicon.ts";
export { type D20Settings, d20SettingsSchema } from "./rulesets/d20/settings.ts";
export { type D20Sheet, type D20Weapon, d20WeaponSchema, sheetFields } from "./rulesets/d20/sheet.ts";
export { rulesets } from "./rulesets/index.ts";
export { ownD20 } from "./rulesets/own-d20/index.ts";
export { vitality } from "./rulesets/vitality/index.ts";
export { wawn } from "./rulesets/wawn/index.ts";
export { checkProfileLength, Scanner } from "./scanner.ts";
export type { Cloud, Combatant, Condition, Game, Level, Origin, Pool, Pools } from "./state/records.ts";
export { bonusSchema, countSchema, idSchema, nameSchema, positiveSchema, traitsSchema } from "./validation.ts";
export {
  gm,
  gmOnly,
  spectator,
  type Visibility,
  whoKnowsDefences,
  whoKnowsOf,
  whoReadsSheet,
} from "./visibility/audience.ts";
export { guarded, say, type Words } from "./visibility/report.ts";
export { capitalised, nearestHint, plural, signed } from "./wording.ts";
