import { describeWeapon } from "@affray/shared/mechanics/ability-wording";
import { recordOf, type View } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { namesOn } from "../combatants/resources.ts";
import { type Described, describe, titledFields } from "../forms/titled-fields.ts";
import { TypedText } from "../log/typed-text.tsx";
import { type Seen, useTable } from "../table.ts";

const shortFact = 8;

function formatValue(value: unknown, field: Described, view: View): string {
  if (Array.isArray(value)) {
    const items = field.format === "combatants" ? value.map((id) => recordOf(view.combatants, id)?.name) : value;
    const inner = typeof field.items === "object" && !Array.isArray(field.items) ? field.items : {};
    return items.map((item) => formatValue(item, inner, view)).join("; ");
  }
  if (typeof value === "boolean") return value ? "yes" : "";
  if (typeof value !== "object" || value === null) return String(value ?? "");
  const fields = new Map(titledFields(field));
  return Object.entries(value)
    .flatMap(([name, part]) => {
      const text = formatValue(part, fields.get(name) ?? {}, view);
      return text ? `${fields.get(name)?.title ?? name} ${text}` : [];
    })
    .join(", ");
}

/** As much of a sheet as this viewer may read, under the titles that its ruleset gives. */
export function SheetFacts({ combatant }: { combatant: Seen }): JSX.Element {
  const { sheet, lore, weapons = [] } = combatant;
  const { ruleset, settings, view } = useTable();
  const fields = useMemo(() => titledFields(describe(ruleset.sheetSchema)), [ruleset]);
  const known = sheet ?? lore;
  if (!known) return <p class="muted">Its defences are unknown.</p>;
  const facts = fields
    .filter(([name]) => !ruleset.pools.some(({ id }) => id === name))
    .map(([name, field]) => ({ title: field.title, text: formatValue(known[name], field, view.value) }))
    .filter(({ text }) => text !== "" && (sheet || text !== "0"));
  if (!sheet && facts.length === 0) return <p class="muted">It has no special defences.</p>;
  const names = namesOn(combatant, ruleset, settings.value);
  return (
    <>
      <dl class="facts">
        {facts.map(({ title, text }) => (
          <div key={title} class={text.length > shortFact ? "long" : ""}>
            <dt>{title}</dt>
            <dd>
              <TypedText text={text} colours={ruleset.typeColours} />
            </dd>
          </div>
        ))}
      </dl>
      {weapons.map((weapon) => {
        const profile = ruleset.parseProfile(weapon.profile, settings.value, sheet);
        if (isRefusal(profile)) return null;
        return (
          <p key={weapon.id} class="muted">
            <strong class="weapon-name">{weapon.name}</strong> Range {ruleset.rangeOf(weapon, profile, settings.value)}{" "}
            · <TypedText text={ruleset.explainProfile(profile, settings.value)} colours={ruleset.typeColours} />{" "}
            <TypedText text={describeWeapon(weapon, names)} colours={ruleset.typeColours} />
          </p>
        );
      })}
    </>
  );
}
