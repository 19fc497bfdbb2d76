import type { Figure, Figures } from "@affray/shared/preview/figures";
import { signed } from "@affray/shared/wording";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { describe, titledFields } from "../forms/titled-fields.ts";
import { type Seen, useTable } from "../table.ts";

export interface SheetProps {
  combatant: Seen;
  figures: Figures;
}

/** Follows a number that is not as the sheet has it. */
export function trendOf({ base = 0, now }: Figure): string {
  return now === base ? "" : now > base ? "▲" : "▼";
}

/** The sum behind each number that something has changed. */
export function Reckonings({ figures: { fields, attacks } }: { figures: Figures }): JSX.Element | null {
  const { ruleset } = useTable();
  const titled = useMemo(() => new Map(titledFields(describe(ruleset.sheetSchema))), [ruleset]);
  const named = [...fields].map(([name, figure]) => ({ ...figure, title: titled.get(name)?.title ?? figure.title }));
  const changed = [...named, ...attacks.values()].filter(({ terms }) => terms.length > 0);
  if (changed.length === 0) return null;
  return (
    <details class="fold reckonings">
      <summary>What changes its numbers</summary>
      {changed.map(({ title, base, terms, now }, index) => (
        <p key={index} class="muted">
          <strong class="weapon-name">
            {title}: {base === undefined ? signed(now) : now}
          </strong>{" "}
          ({base !== undefined && `base ${base}, `}
          {terms.map(({ label, amount }) => `${signed(amount)} ${label}`).join(", ")})
        </p>
      ))}
    </details>
  );
}
