// The numbers of a sheet as they would be used now, by what the viewer knows. Whatever depends on the other party to
// a roll, such as cover or flanking, is left to the odds.
import { conditionsOn } from "../engine/known-conditions.ts";
import type { Term } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import { allowanceOf } from "../mechanics/actions.ts";
import { findWeapon, reachOf } from "../mechanics/attack.ts";
import { tallyOf, totalOf } from "../mechanics/modifiers.ts";
import { isRefusal } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import { capitalised } from "../wording.ts";
import { type Knowledge, predictState } from "./predicted-table.ts";
import { stage } from "./rehearsal.ts";

export interface Figure {
  title: string;
  /** Absent where the game has no such number, and only the modifiers count. */
  base: number | undefined;
  terms: readonly Term[];
  now: number;
}

export interface Figures {
  /** By the name of the sheet's field, or of the save. */
  fields: Map<string, Figure>;
  /** By the weapon's id, for those that roll to hit. */
  attacks: Map<string, Figure>;
}

function figure(title: string, base: number | undefined, all: readonly Term[]): Figure {
  const terms = all.filter(({ amount }) => amount !== 0);
  return { title, base, terms, now: (base ?? 0) + totalOf(terms) };
}

/** None for a closed sheet. */
export function figuresOf(knowledge: Knowledge, id: string): Figures {
  const play = stage(predictState(knowledge), knowledge, { type: "endTurn" });
  const bearer = play.state.combatants.get(id);
  if (!bearer || !knowledge.view.combatants[id]?.sheet) return { fields: new Map(), attacks: new Map() };
  const { ruleset, settings } = play;
  const { sheet } = bearer;
  const { defence = "defence", speed = "speed" } = ruleset.modifiedFields ?? {};
  const termsTo = (...to: string[]) => tallyOf(play, bearer, to).counted;
  const stated = (field: string) => (typeof sheet[field] === "number" ? sheet[field] : undefined);
  // A defence is tallied as the attacker meets it.
  const defences = termsTo("defence").map((term) => ({ ...term, amount: -term.amount }));
  const saves = (ruleset.saves?.names ?? ["save"]).map((save): [string, Figure] => [
    save,
    figure(capitalised(save), ruleset.saves?.bonusOf(sheet, save), termsTo("save", save)),
  ]);
  return {
    fields: new Map([
      [defence, figure("Defence", stated(defence), defences)],
      [speed, speedOf(play, bearer, stated(speed))],
      ["initiative", figure("Initiative", ruleset.initiativeOf(bearer, settings).bonus, termsTo("initiative"))],
      ...saves,
    ]),
    attacks: new Map(bearer.weapons.flatMap((weapon) => attackWith(play, bearer, weapon.id))),
  };
}

/** A share of speed, or a game's own loss of it, is named as the squares that it comes to. */
function speedOf(play: Play, bearer: Combatant, base = play.ruleset.allowanceOf(bearer, play.settings).speed): Figure {
  const { counted } = tallyOf(play, bearer, ["speed"]);
  const slowing = conditionsOn(play, bearer).filter(({ rule }) => (rule.mov ?? "normal") !== "normal");
  const label = slowing.map(({ rule }) => rule.label).join(" and ") || "its conditions";
  const amount = allowanceOf(play, bearer).speed - base - totalOf(counted);
  return figure("Speed", base, [...counted, { label, amount }]);
}

function attackWith(play: Play, attacker: Combatant, id: string): [string, Figure][] {
  const found = findWeapon(play, attacker, id);
  if (isRefusal(found) || reachOf(play, found.profile).lands) return [];
  const { ruleset, settings } = play;
  const terms = tallyOf(play, attacker, ["attack"], { weapon: id, tags: ruleset.tagsOf?.(found.profile) }).counted;
  const attack = { attacker, ...found, nonlethal: false, situation: 0, terms, modifier: totalOf(terms) };
  const [bonus, ...others] = ruleset.attackModifiers?.(attack, settings) ?? [];
  return [[id, figure(`${found.weapon.name}, to hit`, bonus?.amount, bonus ? others : terms)]];
}
