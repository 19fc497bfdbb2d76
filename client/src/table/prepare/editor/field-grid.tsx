import "./editor.css";
import { type Field, isValues, listOf, type Values } from "@affray/shared/forms/fields";
import { Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, ComponentType, JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { Checkbox } from "../../../design/fields.tsx";
import { FieldControl } from "./field-control.tsx";
import { type ControlProps, FormContext } from "./form-state.ts";

export interface GridProps {
  fields: readonly Field[];
  path: string[];
  values: Values;
  onChange(values: Values): void;
}

/** Ids are made from names, so no form asks for one. */
export function isOffered({ key, deprecated }: Field): boolean {
  return key !== "id" && !deprecated;
}

function widthOf({ key, kind, format, title, description = "" }: Field): string {
  if (kind === "group" || kind === "groups" || kind === "blocks" || format === "combatants") return "whole";
  if (format === "profile" || key === "text" || key === "note") return "long";
  if (kind === "choice" || ["weapon", "ability", "resource", "condition", "extra", "change"].includes(format ?? ""))
    return "double";
  const isWordy = title.length > (kind === "flag" ? 12 : 17) || description.length > 40;
  return kind === "list" || key === "name" || key === "label" || isWordy ? "double" : "single";
}

/** Controls of one shape sit together, so that the grid has no holes. */
function rankOf({ kind }: Field): number {
  return ["list", "flag", "group", "blocks", "groups"].indexOf(kind);
}

/** A form for any of a ruleset's schemas. */
export function FieldGrid(grid: GridProps & { Control?: ComponentType<ControlProps> }): JSX.Element {
  const { fields, path, values, onChange, Control = PlainControl } = grid;
  return (
    <div class="prepare-grid">
      {fields
        .filter(isOffered)
        .toSorted((a, b) => rankOf(a) - rankOf(b))
        .map((field) => {
          const { key } = field;
          const props = {
            field,
            path: [...path, key],
            value: values[key],
            onChange: (value: unknown) => onChange({ ...values, [key]: value }),
          };
          return (
            <div
              key={key}
              data-width={key === "give" && isValues(values.give) ? "whole" : widthOf(field)}
              data-kind={field.kind}
            >
              <Control {...props} />
            </div>
          );
        })}
    </div>
  );
}

/** The control for any field but one that holds steps, tests or modifiers. */
export function PlainControl(props: ControlProps): JSX.Element {
  const { field } = props;
  if (field.kind === "group") return <Group {...props} fields={field.fields} />;
  return field.kind === "groups" ? <Groups {...props} fields={field.fields} /> : <FieldControl {...props} />;
}

function Group({ field, fields, path, value, onChange }: ControlProps & { fields: Field[] }): JSX.Element {
  const isOptional = field.fallback === undefined && !field.required;
  return (
    <>
      {isOptional && (
        <Checkbox
          label={field.title}
          value={value !== undefined}
          onChange={(isOn) => onChange(isOn ? {} : undefined)}
        />
      )}
      {(!isOptional || value !== undefined) && (
        <fieldset class="prepare-group">
          <legend class={isOptional ? "unseen" : undefined}>{field.title}</legend>
          <FieldGrid {...{ fields, path, onChange }} values={isValues(value) ? value : {}} />
        </fieldset>
      )}
    </>
  );
}

function Groups({ field, fields, path, value, onChange }: ControlProps & { fields: Field[] }): JSX.Element {
  const members = listOf(value ?? field.fallback).filter(isValues);
  return (
    <fieldset class="prepare-group stack">
      <legend>{field.title}</legend>
      {field.description && <p class="muted">{field.description}</p>}
      {members.map((values, index) => {
        const [name, own] = [
          String(values.label ?? values.name ?? `${field.title} ${index + 1}`),
          [...path, `${index}`],
        ];
        return (
          <Fold
            key={index}
            title={name}
            summary={gistOf(fields, values)}
            paths={[own]}
            isOpen={Object.keys(values).length === 0}
          >
            <FieldGrid {...{ fields, values }} path={own} onChange={(next) => onChange(members.with(index, next))} />
            <div class="row">
              <Button
                variant="danger"
                icon={Trash2}
                label={`Remove ${name}`}
                onClick={() => onChange(members.toSpliced(index, 1))}
              >
                Remove
              </Button>
            </div>
          </Fold>
        );
      })}
      <div class="row">
        <Button icon={Plus} onClick={() => onChange([...members, {}])}>
          Add to {field.title.toLowerCase()}
        </Button>
      </div>
    </fieldset>
  );
}

/** The values that differ from their defaults, in a line: "Stacks · HP lost each turn: 1". */
export function gistOf(fields: readonly Field[], values: Values): string {
  const parts = fields.filter(isOffered).flatMap((field): string[] => {
    const { key, title, fallback } = field;
    const value = values[key];
    if (field.kind === "group") return isValues(value) ? [gistOf(field.fields, value)] : [];
    if (key === "label" || key === "name" || value === undefined || String(value) === String(fallback ?? "")) return [];
    if (field.kind === "flag") return [value ? title : `${title}: no`];
    return [
      `${title}: ${field.kind === "groups" || field.format === "combatants" ? listOf(value).length : [value].flat().join(", ")}`,
    ];
  });
  return parts.filter(Boolean).join(" · ");
}

interface FoldProps {
  title: string;
  summary: string;
  /** It opens by itself to show a mistake under one of these. */
  paths: string[][];
  isOpen?: boolean;
  children: ComponentChildren;
}

export function Fold({ title, summary, paths, isOpen = false, children }: FoldProps): JSX.Element {
  const { faults, wasSent } = useContext(FormContext);
  const element = useRef<HTMLDetailsElement>(null);
  const within = faults.filter((fault) =>
    paths.some((path) => path.every((step, depth) => fault.path[depth] === step)),
  );
  useLayoutEffect(() => {
    if (element.current && wasSent && within.length > 0) element.current.open = true;
  });
  useLayoutEffect(() => {
    if (!element.current || !isOpen) return;
    element.current.open = true;
    element.current.scrollIntoView({ block: "start" });
  }, [isOpen]);
  // A rule about several fields at once has no control of its own to be shown at.
  const general = wasSent && within.find((fault) => paths.length === 1 && fault.path.length === paths[0]?.length);
  return (
    <details class="prepare-fold" aria-label={title} ref={element}>
      <summary>
        <strong>{title}</strong>
        <span class="muted truncated grow">{summary}</span>
      </summary>
      <div class="stack">
        {general && <p class="fault">{general.message}</p>}
        {children}
      </div>
    </details>
  );
}
