import { describeWeapon } from "@affray/shared/mechanics/ability-wording";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { namesOn } from "../combatants/resources.ts";
import { TypedText } from "../log/typed-text.tsx";
import { type Seen, useTable } from "../table.ts";

export function SheetWeapons({ combatant }: { combatant: Seen }): JSX.Element {
  const { sheet, weapons = [] } = combatant;
  const { ruleset, settings } = useTable();
  const names = namesOn(combatant, ruleset, settings.value);
  return (
    <>
      {weapons.map((weapon) => {
        const profile = ruleset.parseProfile(weapon.profile, settings.value, sheet);
        if (isRefusal(profile)) return null;
        return (
          <p key={weapon.id} class="muted">
            <strong class="weapon-name">{weapon.name}</strong> Range {ruleset.rangeOf(weapon, profile, settings.value)}{" "}
            · <TypedText text={ruleset.explainProfile(profile, settings.value)} />{" "}
            <TypedText text={describeWeapon(weapon, names)} />
          </p>
        );
      })}
    </>
  );
}
