import type { Die } from "../../dice/dice.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import type { Defence, Percents } from "./defence.ts";
import type { Lexicon } from "./lexicon.ts";
import type { Part, Profile } from "./profile.ts";
import type { D20Settings } from "./settings.ts";
import type { D20Sheet, D20Weapon } from "./sheet.ts";

export interface D20Game {
  sheet: D20Sheet;
  weapon: D20Weapon;
  settings: D20Settings & Percents;
  profile: Profile;
}

/** A part as it is about to be rolled. */
export interface Roll extends Part {
  /** Says what a critical has made of it. */
  remark?: string;
  /** Multiplies its rolled total. */
  factor?: number;
  house?: boolean;
}

/** What a hit gets past. `everything` takes in saves as well as the three lists. */
export interface Bypass {
  of: "resistances" | "defences" | "everything";
  why: string;
}

/** A hit that has been through the defences. */
export interface Hit {
  profile: Profile;
  /** Every damage die rolled. */
  dice: readonly Die[];
  byType: readonly { type: string; amount: number }[];
  total: number;
}

/** What one of the d20 games brings to the steps that they share. */
export interface D20Rules<G extends D20Game> {
  lexicon: Lexicon;
  /** Resistance and persistent damage are Secret Wars' rules, and house rulings in the other games. */
  borrowsRules: boolean;
  /** A weakness with no number multiplies just the damage that it names. Otherwise it counts where a number would. */
  weaknessesMultiply?: boolean;
  persistentLabels?: Readonly<Record<string, string>>;
  traitDefences?(sheet: G["sheet"], settings: G["settings"]): Defence[];
  bypassOf?(sheet: G["sheet"], profile: Profile): Bypass | undefined;
  /** Whether a part of the profile needs no line of effect. */
  passesWalls?(part: Part, profile: Profile): boolean;
  isSecret?(profile: Profile): boolean;
  /** What a critical hit rolls, given the parts that are not persistent. */
  critical(parts: readonly Part[], weapon: G["weapon"], settings: G["settings"]): Roll[];
  /** Takes a hit from the subject's pools. */
  land(passage: Passage<G>, hit: Hit): void;
  /** The start of a turn, for one of the game's own conditions. */
  tick?(play: Play<G>, bearer: Combatant<G>, condition: Condition): void;
}
