import { describeWeapon } from "@affray/shared/mechanics/ability-wording";
import { isRefusal } from "@affray/shared/refusal";
import { signed } from "@affray/shared/wording";
import type { JSX } from "preact";
import { namesOn } from "../combatants/resources.ts";
import { TypedText } from "../log/typed-text.tsx";
import { useTable } from "../table.ts";
import { type SheetProps, trendOf } from "./sheet-figures.tsx";

/** In characters. Longer ones, such as a venom's stages, are folded away. */
const briefEffects = 160;

export function SheetWeapons({ combatant, figures }: SheetProps): JSX.Element {
  const { sheet, weapons = [] } = combatant;
  const { ruleset, settings } = useTable();
  const names = namesOn(combatant, ruleset, settings.value);
  return (
    <>
      {weapons.map((weapon) => {
        const profile = ruleset.parseProfile(weapon.profile, settings.value, sheet);
        if (isRefusal(profile)) return null;
        const effects = describeWeapon(weapon, names);
        const attack = figures.attacks.get(weapon.id);
        const hasBonus = attack && (attack.base !== undefined || attack.now !== 0);
        const facts = (
          <>
            <strong class="weapon-name">{weapon.name}</strong>{" "}
            <span class="muted">
              {hasBonus && `${signed(attack.now)}${trendOf(attack)} to hit · `}
              Range {ruleset.rangeOf(weapon, profile, settings.value)} ·{" "}
              <TypedText text={ruleset.explainProfile(profile, settings.value)} />
            </span>
          </>
        );
        return effects.length > briefEffects ? (
          <details key={weapon.id} class="fold ability-row">
            <summary>{facts}</summary>
            <p class="muted">
              <TypedText text={effects} />
            </p>
          </details>
        ) : (
          <p key={weapon.id} class="muted">
            {facts}
            {effects && <TypedText text={` · ${effects}`} />}
          </p>
        );
      })}
    </>
  );
}
