import { conditionsWrittenIn, namedIn } from "@affray/shared/forms/abilities";
import { nearestHint, slug } from "@affray/shared/wording";
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { useFormSettings } from "../../forms/form-settings.ts";
import { useTable } from "../../table.ts";
import { FormContext } from "./form-state.ts";
import { useNames } from "./reference-controls.tsx";

/** An immunity may name any tag or condition, so a typing mistake cannot be refused, only pointed out. */
export function IdleImmunities(): JSX.Element {
  const { ruleset, view } = useTable();
  const settings = useFormSettings();
  const { wielder, gear } = useContext(FormContext);
  const { conditions } = useNames();
  const sheet = ruleset.sheetSchema.safeParse(wielder?.sheet).data;
  const immunities = (sheet && ruleset.immuneTo?.(sheet, settings)) ?? [];
  const holders = immunities.length > 0 ? [gear, ...Object.values(view.value.combatants)] : [];
  const rules = holders.map((holder) => [holder?.weapons, holder?.abilities]);
  const used = [...conditions, ...conditionsWrittenIn(rules)]
    .map(({ id }) => id)
    .concat(namedIn(rules, "tags").map(slug));
  const damage = ruleset.damageWords?.(settings).map(({ name }) => name) ?? [];
  return (
    <>
      {immunities
        .filter((word) => !used.includes(word))
        .map((word) => (
          <p key={word} class="note">
            Nothing at this table is called or tagged "{word}"{nearestHint(word, [...damage, ...used])}.
          </p>
        ))}
    </>
  );
}
