import type { Figures } from "@affray/shared/preview/figures";
import { recordOf, type View } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Described, describe, titledFields } from "../forms/titled-fields.ts";
import { TypedText } from "../log/typed-text.tsx";
import { useTable } from "../table.ts";
import { type SheetProps, trendOf } from "./sheet-figures.tsx";

const shortFact = 8;

function formatValue(key: string, value: unknown, field: Described, view: View, figures: Figures): string {
  const figure = figures.fields.get(key);
  if (figure && trendOf(figure)) return `${figure.now}${trendOf(figure)}`;
  if (Array.isArray(value)) {
    const items = field.format === "combatants" ? value.map((id) => recordOf(view.combatants, id)?.name) : value;
    const inner = typeof field.items === "object" && !Array.isArray(field.items) ? field.items : {};
    return items.map((item) => formatValue("", item, inner, view, figures)).join("; ");
  }
  if (typeof value === "boolean") return value === (field.default ?? false) ? "" : value ? "yes" : "no";
  // A Speed of 0 is news, since the usual Speed is not 0.
  if (value === 0 && field.default === 0) return "";
  if (typeof value !== "object" || value === null) return String(value ?? "");
  const fields = new Map(titledFields(field));
  return Object.entries(value)
    .flatMap(([name, part]) => {
      const text = formatValue(name, part, fields.get(name) ?? {}, view, figures);
      return text ? `${fields.get(name)?.title ?? name} ${text}` : [];
    })
    .join(", ");
}

interface Fact {
  title: string;
  text: string;
  /** Whoever attacks it has to reckon with this. */
  isDefence: boolean;
}

/** As much of a sheet as this viewer may read, under the titles that its ruleset gives. */
function useFacts({ combatant: { sheet, lore }, figures }: SheetProps): Fact[] {
  const { ruleset, view } = useTable();
  const fields = useMemo(() => titledFields(describe(ruleset.sheetSchema)), [ruleset]);
  const defences = (sheet ? ruleset.loreOf?.(sheet) : lore) ?? {};
  return fields
    .filter(([name]) => !ruleset.pools.some(({ id }) => id === name))
    .map(([name, field]) => ({
      title: field.title,
      text: formatValue(name, defences[name] ?? sheet?.[name], field, view.value, figures),
      isDefence: name in defences || name in ruleset.typical.sheet,
    }))
    .filter(({ text }) => text !== "");
}

function FactList({ facts, kind }: { facts: readonly Fact[]; kind: "defences" | "details" }): JSX.Element | null {
  if (facts.length === 0) return null;
  return (
    <dl class={`facts ${kind}`}>
      {facts.map(({ title, text }) => (
        <div key={title} class={text.length > shortFact ? "long" : ""}>
          <dt>{title}</dt>
          <dd>
            <TypedText text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Defences({ combatant, figures }: SheetProps): JSX.Element {
  const facts = useFacts({ combatant, figures }).filter(({ isDefence }) => isDefence);
  if (combatant.sheet || facts.length > 0) return <FactList facts={facts} kind="defences" />;
  return <p class="muted">{combatant.lore ? "It has no special defences." : "Its defences are unknown."}</p>;
}

/** The numbers that the rules use without anyone looking them up. */
export function Details(props: SheetProps): JSX.Element {
  return <FactList facts={useFacts(props).filter(({ isDefence }) => !isDefence)} kind="details" />;
}
