import { describeWeapon } from "@affray/shared/mechanics/ability-wording";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { namesOn } from "../combatants/resources.ts";
import { TypedText } from "../log/typed-text.tsx";
import { type Seen, useTable } from "../table.ts";

/** In characters. Longer ones, such as a venom's stages, are folded away. */
const briefEffects = 160;

export function SheetWeapons({ combatant }: { combatant: Seen }): JSX.Element {
  const { sheet, weapons = [] } = combatant;
  const { ruleset, settings } = useTable();
  const names = namesOn(combatant, ruleset, settings.value);
  return (
    <>
      {weapons.map((weapon) => {
        const profile = ruleset.parseProfile(weapon.profile, settings.value, sheet);
        if (isRefusal(profile)) return null;
        const effects = describeWeapon(weapon, names);
        const facts = (
          <>
            <strong class="weapon-name">{weapon.name}</strong>{" "}
            <span class="muted">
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
