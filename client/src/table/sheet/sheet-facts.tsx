import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { describe, titledFields } from "../forms/ruleset-command.tsx";
import { TypedText } from "../log/typed-text.tsx";
import { type Seen, useTable } from "../table.ts";

const shortFact = 8;

function formatValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(formatValue).join("; ");
  if (typeof value === "boolean") return value ? "yes" : "";
  if (typeof value !== "object" || value === null) return String(value ?? "");
  return Object.entries(value)
    .flatMap(([name, inner]) => (formatValue(inner) ? `${name} ${formatValue(inner)}` : []))
    .join(", ");
}

/** As much of a sheet as this viewer may read, under the titles that its ruleset gives. */
export function SheetFacts({ combatant: { sheet, lore, weapons = [] } }: { combatant: Seen }): JSX.Element {
  const { ruleset, settings } = useTable();
  const fields = useMemo(() => titledFields(describe(ruleset.sheetSchema)), [ruleset]);
  const known = sheet ?? lore;
  if (!known) return <p class="muted">Its defences are unknown.</p>;
  const facts = fields
    .filter(([name]) => !ruleset.pools.some(({ id }) => id === name))
    .map(([name, { title }]) => ({ title, text: formatValue(known[name]) }))
    .filter(({ text }) => text !== "");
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
            <strong class="weapon-name">{weapon.name}</strong> Range {ruleset.rangeOf(weapon, profile, settings.value)}.{" "}
            <TypedText text={ruleset.explainProfile(profile, settings.value)} colours={ruleset.typeColours} />
          </p>
        );
      })}
    </>
  );
}
