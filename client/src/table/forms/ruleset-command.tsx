import { formatSquare, gap } from "@affray/shared/board/square";
import type { CommandRule } from "@affray/shared/engine/command-rule";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { Checkbox, type Choice, NumberField, SelectField, TextField } from "../../design/fields.tsx";
import { nameOfCloud } from "../board/cloud-layer.tsx";
import { type Seen, type Table, useTable } from "../table.ts";
import { CommandForm } from "./command-form.tsx";
import { type Described, describe, sentFor, titledFields } from "./titled-fields.ts";

type Values = Record<string, unknown>;

function persistentOn(combatant: Seen | undefined): Choice[] {
  return Object.entries(combatant?.conditions ?? {})
    .filter(([, { profile }]) => profile !== undefined)
    .map(([value, { label }]) => ({ value, label }));
}

function choicesFor(table: Table, actor: Seen, field: Described, target: Seen | undefined): Choice[] | undefined {
  switch (field.format) {
    case "combatant": {
      // Those with something to treat come first, and then the nearest.
      const isUnafflicted = (each: Seen): number => Number(persistentOn(each).length === 0);
      return table.combatants.value
        .toSorted((a, b) => isUnafflicted(a) - isUnafflicted(b) || gap(actor, a, "equal") - gap(actor, b, "equal"))
        .map(({ id, name }) => ({ value: id, label: name }));
    }
    case "weapon":
      return (actor.weapons ?? []).map(({ id, name }) => ({ value: id, label: name }));
    case "persistent":
      return persistentOn(target);
    case "area":
      return Object.entries(table.view.value.areas)
        .filter(([, { scene }]) => scene === actor.scene)
        .map(([value, area]) => ({ value, label: `${nameOfCloud(area)} at ${formatSquare(area.at)}` }));
    default:
      return field.enum?.map((value) => ({ value: String(value), label: String(value) }));
  }
}

/** What it means that a field has nothing to choose from. */
function lackOf({ format }: Described, actor: Seen, target: Seen | undefined): string | undefined {
  if (format === "weapon") return `${actor.name} has no weapon.`;
  return format === "persistent" ? `${target?.name} has no persistent damage.` : undefined;
}

/** A form for one of a ruleset's own commands, made from its schema. */
export function RulesetCommandDialog({ actor, rule }: { actor: Seen; rule: CommandRule }): JSX.Element {
  const table = useTable();
  const [typed, setTyped] = useState<Values>({});
  const type = rule.schema.shape.type.value;
  const schema = describe(rule.schema);
  const fields = titledFields(schema);
  // A command is aimed at a cloud or at a combatant, and never at both.
  const isAtCloud = fields.some(([name, { format }]) => format === "area" && typed[name]);

  const values: Values = {};
  let target: Seen | undefined;
  let whyNot: string | undefined;
  const controls = fields.map(([name, field]) => {
    const isSetAside = isAtCloud && (field.format === "combatant" || field.format === "persistent");
    const listed = isSetAside ? [] : choicesFor(table, actor, field, target);
    if (listed?.length === 0 && !isSetAside) whyNot ??= lackOf(field, actor, target);
    const isRequired = schema.required?.includes(name) ?? false;
    const isSkippable = !isRequired && field.default === undefined && (field.format === "area" || field.enum);
    const mayBeNone = listed?.length === 0 || isSkippable;
    const choices = listed && (mayBeNone ? [{ value: "", label: "None" }, ...listed] : listed);
    const entered = name in typed ? typed[name] : field.default;
    const value = choices ? (choices.find((each) => each.value === String(entered)) ?? choices[0])?.value : entered;
    const sent = sentFor(field, value, isRequired);
    if (sent !== undefined) values[name] = sent;
    if (field.format === "combatant") target = table.combatants.value.find(({ id }) => id === value);
    const onChange = (changed: unknown): void => setTyped({ ...typed, [name]: changed });
    const isGms = rule.gmFields?.includes(name) ?? false;
    return { name, isGms, control: <Control key={name} {...{ field, choices, value, onChange }} /> };
  });

  const gmControls = controls.filter(({ isGms }) => isGms);
  const needsLeave = !table.isGm && gmControls.some(({ name }) => name in values);
  const command = { type, ...(schema.properties?.actor && { actor: actor.id }), ...values };
  const title = schema.title ?? type;
  return (
    <Dialog title={title}>
      <CommandForm
        action={needsLeave ? "Ask the GM" : title}
        command={needsLeave ? { type: "ask", command } : command}
        titles={Object.fromEntries(fields.map(([name, field]) => [name, field.title]))}
        whyNot={whyNot}
      >
        <p class="muted">{schema.description}</p>
        {controls.map(({ isGms, control }) => !isGms && control)}
        {gmControls.length > 0 && (
          <details class="fold">
            <summary>{table.isGm ? "The GM's options" : "Options that the GM must allow"}</summary>
            <div class="columns">{gmControls.map(({ control }) => control)}</div>
          </details>
        )}
      </CommandForm>
    </Dialog>
  );
}

interface ControlProps {
  field: Described & { title: string };
  choices: Choice[] | undefined;
  value: unknown;
  onChange(value: unknown): void;
}

function Control({ field, choices, value, onChange }: ControlProps): JSX.Element {
  const common = { label: field.title, hint: field.description, onChange };
  if (choices) return <SelectField {...common} choices={choices} value={String(value)} />;
  if (field.type === "boolean") return <Checkbox {...common} value={value === true} />;
  if (field.type === "string") return <TextField {...common} value={String(value ?? "")} />;
  return (
    <NumberField
      {...common}
      min={field.minimum}
      max={field.maximum}
      value={typeof value === "number" ? value : undefined}
    />
  );
}
