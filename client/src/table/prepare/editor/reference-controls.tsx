import { knownConditions } from "@affray/shared/engine/known-conditions";
import { conditionsWrittenIn } from "@affray/shared/forms/abilities";
import { isValues, listOf, type Values } from "@affray/shared/forms/fields";
import { withIds } from "@affray/shared/forms/ids";
import { type Names, nameAmong } from "@affray/shared/mechanics/ability-wording";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { type Choice, Field, NumberField, SelectField } from "../../../design/fields.tsx";
import { useFormSettings } from "../../forms/form-settings.ts";
import { useTable } from "../../table.ts";
import { Picker } from "../picker.tsx";
import { type ControlProps, FormContext, useFault } from "./form-state.ts";

type Known = { id: string; name: string }[];

function known(list: readonly Values[] = []): Known {
  return withIds(list).flatMap(({ id, name, label = name }) => (label ? { id: String(id), name: String(label) } : []));
}

/** What the rules in this form may name. */
export function useNames(): Pick<Names, "pools"> & Record<"weapons" | "abilities" | "resources" | "conditions", Known> {
  const { ruleset } = useTable();
  const settings = useFormSettings();
  const { gear, conditions: drafted = [] } = useContext(FormContext);
  const all = known(drafted).concat(
    knownConditions(ruleset, settings).map(({ id, label }) => ({ id, name: label })),
    conditionsWrittenIn([gear?.weapons, gear?.abilities]).map(({ id, label }) => ({ id, name: label })),
  );
  const conditions = all.filter(({ id }, index) => all.findIndex((each) => each.id === id) === index);
  return {
    weapons: known(gear?.weapons),
    abilities: known(gear?.abilities),
    resources: known(gear?.resources),
    conditions,
    pools: ruleset.pools,
  };
}

/** For a game whose saves are all alike, so that an ability still says which it means. */
const usualSaves = ["fortitude", "reflex", "will"];

/** Chooses a weapon, an ability, a resource, a condition or a save by its name. `more` are choices that are none of those. */
export function ReferenceControl(props: ControlProps & { more?: Choice[] }): JSX.Element {
  const { field, path, value, onChange, more = [] } = props;
  const { weapons, abilities, resources, conditions } = useNames();
  const saves = (useTable().ruleset.saves?.names ?? usualSaves).map((id) => ({ id, name: nameAmong([], id) }));
  const among =
    { weapon: weapons, ability: abilities, resource: resources, condition: conditions }[field.format ?? ""] ?? saves;
  const id = String(value ?? "");
  const choices = [
    ...(field.required ? [] : [{ value: "", label: "None" }]),
    ...among.map((each) => ({ value: each.id, label: each.name })),
    ...more,
  ];
  const stray = choices.some((choice) => choice.value === id) ? [] : [{ value: id, label: nameAmong([], id) }];
  return (
    <SelectField
      label={field.title}
      value={id}
      choices={[...stray, ...choices]}
      fault={useFault(path, value)?.message}
      onChange={(chosen) => onChange(chosen || undefined)}
    />
  );
}

export function ConditionsControl({ field, path, value, onChange }: ControlProps): JSX.Element {
  const { conditions } = useNames();
  const chosen = listOf(value).map(String);
  const others = conditions.filter(({ id }) => !chosen.includes(id));
  const fault = useFault(path, value);
  return (
    <fieldset class="prepare-group">
      <legend>{field.title}</legend>
      <div class="row">
        {chosen.map((id) => (
          <Button
            key={id}
            icon={X}
            label={`No longer ${nameAmong(conditions, id)}`}
            onClick={() => onChange(chosen.filter((each) => each !== id))}
          >
            {nameAmong(conditions, id)}
          </Button>
        ))}
        <Picker
          label="Choose a condition"
          names={others.map(({ name }) => name)}
          onChoose={(index) => onChange([...chosen, others[index]?.id])}
        />
      </div>
      {fault && <p class="fault">{fault.message}</p>}
    </fieldset>
  );
}

export function SpendsControl({ field, path, value, onChange }: ControlProps): JSX.Element {
  const { resources } = useNames();
  const { faults } = useContext(FormContext);
  const spends = isValues(value) ? value : {};
  const ids = [...new Set([...resources.map(({ id }) => id), ...Object.keys(spends)])];
  const spend = (id: string, amount: number | undefined): void =>
    onChange(Object.fromEntries(Object.entries({ ...spends, [id]: amount }).filter(([, each]) => each)));
  return (
    <fieldset class="prepare-group">
      <legend>{field.title}</legend>
      {ids.length === 0 && <p class="muted">Add a resource below, such as spell slots or ammunition.</p>}
      <div class="prepare-grid">
        {ids.map((id) => (
          <div key={id} data-width="double">
            <NumberField
              label={nameAmong(resources, id)}
              value={Object.hasOwn(spends, id) ? Number(spends[id]) : undefined}
              min={0}
              placeholder="0"
              fault={faults.find((fault) => fault.path.join() === [...path, id].join())?.message}
              onChange={(amount) => spend(id, amount)}
            />
          </div>
        ))}
      </div>
    </fieldset>
  );
}

const changes = [
  { value: "", label: "A number" },
  { value: "value", label: "Plus its value" },
  { value: "-value", label: "Minus its value" },
];

/** A modifier's amount. In a condition, that may be the condition's value. */
export function ChangeControl({ field, path, value, onChange }: ControlProps): JSX.Element {
  const isInCondition = path[0] === "conditions" || path.includes("give");
  const fault = useFault(path, value)?.message;
  return (
    <Field label={field.title} hint={field.description} fault={fault}>
      {(attributes) => (
        <div class="rule-change">
          {(isInCondition || typeof value === "string") && (
            <select
              {...(typeof value === "string" ? attributes : { class: "input", "aria-label": "A number, or its value" })}
              value={typeof value === "string" ? value : ""}
              onChange={({ currentTarget }) => onChange(currentTarget.value || 1)}
            >
              {changes.map((choice) => (
                <option key={choice.value} value={choice.value}>
                  {choice.label}
                </option>
              ))}
            </select>
          )}
          {typeof value !== "string" && (
            <input
              {...attributes}
              type="number"
              value={typeof value === "number" ? value : ""}
              onInput={({ currentTarget: box }) => onChange(box.value === "" ? undefined : box.valueAsNumber)}
            />
          )}
        </div>
      )}
    </Field>
  );
}
