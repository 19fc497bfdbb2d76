import { isPlayers } from "@affray/shared/protocol/helper-seats";
import type { Band, CombatantView, ConditionView, View } from "@affray/shared/protocol/view";
import {
  Biohazard,
  Bone,
  Brain,
  CircleDashed,
  Droplet,
  EyeOff,
  Flame,
  Ghost,
  Grab,
  Hourglass,
  type LucideIcon,
  Moon,
  Shield,
  ShieldOff,
  Snowflake,
  Sun,
  Tag,
  Zap,
} from "lucide-preact";

const foeColours = 4;

export const bandWords: Record<Band, string> = {
  unhurt: "Unhurt",
  hurt: "Hurt",
  "badly-hurt": "Badly hurt",
  "near-down": "Nearly down",
  out: "Out",
};

export function isPartyMember({ playable, controller }: CombatantView): boolean {
  return controller === undefined ? playable === true : isPlayers(controller);
}

/**
 * Gives each combatant its allegiance, which is a shape as well as a colour: 0 for the players' sides, and 1 upwards
 * for the others by name, so that every screen agrees. Those with no side count as one more.
 */
export function allegiancesOf({ combatants }: Pick<View, "combatants">): (combatant: CombatantView) => number {
  const all = Object.values(combatants);
  const friendly = new Set(all.filter(isPartyMember).map(({ side }) => side));
  friendly.delete("");
  const isFriend = (combatant: CombatantView): boolean => isPartyMember(combatant) || friendly.has(combatant.side);
  const others = [...new Set(all.filter((each) => !isFriend(each)).map(({ side }) => side))].sort();
  return (combatant) => (isFriend(combatant) ? 0 : 1 + (Math.max(0, others.indexOf(combatant.side)) % foeColours));
}

/** A flag, or a character with its accents and whatever is joined to it. Not every browser has `Intl.Segmenter`. */
const letter = /\p{RI}{2}|.(?:\u200d.|\p{M}|\p{Emoji_Modifier})*/gsu;

export function lettersOf(text = ""): string[] {
  return text.match(letter) ?? [];
}

/** "Fen Hound" is FH, "Ilse" is Il, and "Goblin 12" is G12. */
export function initialsOf(name: string): string {
  const words = name.replace(/^the\s+|\s\([^()]*\)/gi, "").split(/\s+/);
  const [first = "", second = ""] = lettersOf(words[0]);
  const last = words.length > 1 ? words.at(-1) : undefined;
  if (last === undefined) return first + second;
  return first + (/^\d{1,3}$/.test(last) ? last : (lettersOf(last)[0] ?? ""));
}

const mortal = /death|dying/i;

/** Conditions are data that a GM can rename, so an icon is chosen by the words in the name. */
const conditionIcons: [RegExp, LucideIcon][] = [
  [/bleed/i, Droplet],
  [/burn|fire/i, Flame],
  [/poison|venom|sick|acid|decay/i, Biohazard],
  [/cold|froz/i, Snowflake],
  [/electri|ionis/i, Zap],
  [mortal, Hourglass],
  [/stun|paraly|headshot|incapacit/i, CircleDashed],
  [/sleep|unconscious/i, Moon],
  [/psych|mental|deprav|fascin/i, Brain],
  [/curse|fright|void/i, Ghost],
  [/cripple|slow|prone|clumsy|feeble/i, Bone],
  [/blind/i, EyeOff],
  [/illumin|radiant|bless/i, Sun],
  [/grab|held|restrain/i, Grab],
  [/off-guard/i, ShieldOff],
  [/shield/i, Shield],
];

export function iconOf({ label }: { label: string }): LucideIcon {
  return conditionIcons.find(([words]) => words.test(label))?.[1] ?? Tag;
}

/** The clock that is running on a fallen combatant, such as a death clock. */
export function countdownOf({ status, conditions }: CombatantView): ConditionView | undefined {
  if (status !== "down") return undefined;
  return Object.values(conditions).findLast(({ label, rounds }) => rounds !== undefined && mortal.test(label));
}

/** The dead lie under the living, and a vehicle under its riders. */
export function heightOf({ status, aboard }: CombatantView): number {
  if (aboard !== undefined) return 2;
  return status === "dead" ? 0 : 1;
}
