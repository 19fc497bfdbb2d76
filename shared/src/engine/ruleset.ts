import type { z } from "zod";
import type { Shape } from "../board/shapes.ts";
import type { Square } from "../board/square.ts";
import type { DiceExpression } from "../dice/expression.ts";
import type { Status } from "../ledger/steps.ts";
import type { Command } from "../protocol/commands.ts";
import type { ConditionRule } from "../protocol/steps.ts";
import type { Refusal } from "../refusal.ts";
import type { Cloud, Combatant, Condition, Game } from "../state/records.ts";
import type { ViewRules } from "../visibility/view-rules.ts";
import type { CommandRule } from "./command-rule.ts";
import type { Cause, Passage, Term } from "./passage.ts";
import type { Play } from "./play.ts";

export interface PoolInfo {
  id: string;
  label: string;
  /** For a track that counts damage taken: the pool whose bar it is drawn in. */
  within?: string;
}

export interface ConditionInfo extends ConditionRule {
  /** For one whose rules are in the game's code. The others are put in words from their fields. */
  description?: string;
  /** It is always secret, even when the GM gives it by name. */
  secret?: boolean;
}

/** What a profile can be aimed at, and what it covers. */
export interface Reach {
  /** Its areas, each with a name such as "Blast". With none, it cannot be aimed at a square. */
  rings: readonly { label: string; shape: Shape }[];
  /** It lands where it is aimed, with no attack roll. */
  lands?: boolean;
  /** It needs neither line of sight nor line of effect. */
  throughWalls?: boolean;
  /** Only the GM and the attacker's seat learn of it. */
  secret?: boolean;
}

export type AttackResult = "miss" | "hit" | "critical";

export interface Attack<G extends Game = Game> {
  attacker: Combatant<G>;
  weapon: G["weapon"];
  profile: G["profile"];
  nonlethal: boolean;
  /** The bonus that came with the command. */
  situation: number;
  /** The attacker's and the defender's modifiers, for a game that shows each in its own line. */
  terms: readonly Term[];
  /** All of those as one bonus to the roll. */
  modifier: number;
}

/** A profile arriving somewhere. */
export interface Strike<G extends Game = Game> {
  profile: G["profile"];
  /** Absent for the GM's `damage`. */
  attack: Attack<G> | undefined;
  result: AttackResult;
  /** Absent when it was aimed at a square. */
  target: Combatant<G> | undefined;
  from: Square;
  at: Square;
  cause: Cause;
  /** It is a step's damage to one of those who were caught in an area. */
  isArea?: boolean | undefined;
}

export interface Healing {
  amount: number;
  pool: string | undefined;
  magical: boolean;
  restoration: boolean;
}

/** What a combatant may do in one turn. */
export interface Allowance {
  actions: number;
  speed: number;
  /** Each `speed` squares begun cost an action. Otherwise `speed` squares a turn are free. */
  movingTakesActions: boolean;
  /** The actions that its next attack costs (default 1); null when it has no attack left. */
  attackCost?: number | null;
  /** The most actions that a weapon, an ability or an escape costs, whatever it says. */
  highestCost?: number;
}

export interface Saves<G extends Game = Game> {
  names: readonly string[];
  sides: number;
  bonusOf(sheet: G["sheet"], save: string): number;
  hasDegrees(settings: G["settings"]): boolean;
}

/**
 * A game. The board, turns, clouds, secrecy and undo are the core's; a ruleset says what a sheet and a profile are,
 * and what a hit does. A hook that takes a passage acts on that passage's subject.
 */
export interface Ruleset<G extends Game = Game> extends ViewRules<G> {
  name: string;
  blurb: string;
  /** Forms are built from these three schemas, so each field has a `title` in its `meta`. */
  sheetSchema: z.ZodType<G["sheet"]>;
  weaponSchema: z.ZodType<G["weapon"]>;
  settingsSchema: z.ZodType<G["settings"]>;
  pools: readonly PoolInfo[];
  /** An ordinary creature, weapon and profile: what a new form starts with, and what odds assume of a closed sheet. */
  typical: {
    sheet: Record<string, unknown>;
    weapon: { name: string; profile: string } & Record<string, unknown>;
    /** What the editor's patterns for abilities start from. */
    effects?: { dc: number; blast: string; dart: string; venom: string; extra: string };
  };
  /** Ways to play it that a new table is offered, the usual one first. */
  styles?: readonly { name: string; description: string; settings: Record<string, unknown> }[];
  sample?: { name: string; commands: readonly Command[] };
  commands?: readonly CommandRule<G>[];
  /** Without this, a save of any name is a bare d6. */
  saves?: Saves<G>;
  /** The sheet's fields that modifiers to defence and speed change, so that a sheet can show them changed. */
  modifiedFields?: { defence?: string; speed?: string };

  /** A table's damage types and materials, in lower case. Clients show a colour beside each name that has one. */
  damageWords?(settings: G["settings"]): readonly { name: string; colour?: string | undefined }[];
  /** Checks the settings against one another, and gives the path of the one at fault. */
  checkSettings?(settings: G["settings"]): { path: readonly (string | number)[]; refusal: Refusal } | undefined;
  /** Checks what the sheet's schema cannot, because it depends on the settings. */
  checkSheet?(sheet: G["sheet"], settings: G["settings"]): Refusal | undefined;
  /** Says in words what one entry of a sheet's field of the format "defence" does. */
  explainDefence?(field: string, text: string, settings: G["settings"]): string | Refusal;
  conditions?(settings: G["settings"]): readonly ConditionInfo[];
  /** Why the condition cannot take hold, if it cannot. */
  shrugsOff?(
    combatant: Combatant<G>,
    condition: string,
    settings: G["settings"],
    rule: ConditionRule,
  ): string | undefined;

  /** Whether abilities with this tag leave the combatant untouched. */
  isImmune?(combatant: Combatant<G>, tag: string, settings: G["settings"]): boolean;
  /** Those of a sheet's immunities that name no damage, and so must be conditions or tags. */
  immuneTo?(sheet: G["sheet"], settings: G["settings"]): string[];
  /** The condition that a flanked creature counts as having, if there is flanking and the target can be flanked. */
  flanked?(settings: G["settings"], target?: Combatant<G>): ConditionRule | undefined;
  /** Whether magical healing does nothing for it. */
  spurnsMagic?(combatant: Combatant<G>): boolean;
  /** Whether it moves through walls. */
  phases?(combatant: Combatant<G>): boolean;
  /** How wide an ability's cone is; by default, a right angle. */
  coneDegrees?(settings: G["settings"]): number;

  /** `sheet` is the wielder's, and absent for the GM's `damage`. */
  parseProfile(text: string, settings: G["settings"], sheet?: G["sheet"]): G["profile"] | Refusal;
  explainProfile(profile: G["profile"], settings: G["settings"]): string;
  /** A caution for the weapon editor about a profile that is legal but unusual. */
  cautionFor?(profile: G["profile"], wielder: { isPlayers: boolean }): string | undefined;
  /** The profile with more damage: a number that joins its first part, or the text of further parts. */
  addDamage?(profile: G["profile"], more: number | string, settings: G["settings"]): G["profile"] | Refusal;
  /** The words that a `tag` test finds in a profile. */
  tagsOf?(profile: G["profile"]): readonly string[];
  reachOf?(profile: G["profile"], settings: G["settings"]): Reach;
  rangeOf(weapon: G["weapon"], profile: G["profile"], settings: G["settings"]): number;
  /** Why the weapon cannot be used, if it cannot. */
  jamOf?(combatant: Combatant<G>, weapon: G["weapon"]): string | undefined;
  /** Whether an attack may be declared nonlethal. */
  allowsNonlethal?: boolean;

  initiativeOf(combatant: Combatant<G>, settings: G["settings"]): DiceExpression;
  allowanceOf(combatant: Combatant<G>, settings: G["settings"]): Allowance;

  /** All that `rollAttack` adds to its die, the weapon's own bonus first, for a sheet to show. */
  attackModifiers?(attack: Attack<G>, settings: G["settings"]): readonly Term[];
  rollAttack(passage: Passage<G>, attack: Attack<G>): AttackResult;
  /** Called on a miss too, since some profiles leave a cloud even then. */
  strike(play: Play<G>, strike: Strike<G>): void;
  enterCloud?(passage: Passage<G>, profile: G["profile"], cloud: Cloud): void;
  /** Takes a condition's `tick` straight from the subject's health. */
  drain?(passage: Passage<G>, amount: number): void;
  heal(passage: Passage<G>, healing: Healing): void;
  rest(passage: Passage<G>, length: "short" | "long"): void;
  /** Brings status and conditions into line with the pools. */
  settle(passage: Passage<G>): void;
  /** The GM's `set`. By default each pool is held between 0 and its max, and then settled. */
  correct?(passage: Passage<G>, pools: Readonly<Record<string, number>>, status: Status | undefined): void;
  /** The GM's `set` with `keepSecrets`, in a game whose pools can seem other than they are. */
  correctInSecret?(passage: Passage<G>, pools: Readonly<Record<string, number>>): void;
  /** Called after the GM has removed a condition. */
  treat?(passage: Passage<G>, condition: Condition): void;
  /** The GM's `reveal`: makes known whatever the ruleset keeps secret about the subject. */
  reveal?(passage: Passage<G>): void;

  startTurn?(play: Play<G>, combatant: Combatant<G>): void;
  endTurn?(play: Play<G>, combatant: Combatant<G>): void;
  /** Called for a living bearer just before a condition runs out. */
  expire?(passage: Passage<G>, condition: Condition): void;
}
