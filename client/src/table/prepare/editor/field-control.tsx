import { averageOf, parseDice } from "@affray/shared/dice/expression";
import { listOf, splitList } from "@affray/shared/forms/fields";
import { grantTargetWords, refillWords } from "@affray/shared/mechanics/ability-wording";
import { isRefusal } from "@affray/shared/refusal";
import { capitalised } from "@affray/shared/wording";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { Checkbox, Field, NumberField, SelectField, TextField } from "../../../design/fields.tsx";
import { useFormSettings } from "../../forms/form-settings.ts";
import { Mistake, ProfileField } from "../../forms/profile-field.tsx";
import { useTable } from "../../table.ts";
import { type ControlProps, FormContext, useFault } from "./form-state.ts";
import { IdleImmunities } from "./idle-immunities.tsx";
import { ChangeControl, ConditionsControl, ReferenceControl, SpendsControl } from "./reference-controls.tsx";

/** The words for a choice that its own name does not explain, by the field's key. "" stands for leaving it out. */
const choiceWords: Record<string, Record<string, string>> = {
  to: grantTargetWords,
  refills: refillWords,
  on: { "": "the target", target: "the target", self: "the user, once" },
  until: { "": "it is removed", "turn-end": "its next turn ends" },
  answer: { "": "ask each time", ask: "ask each time", always: "always use it", never: "never use it" },
  criticalOn: { margin: "beating AC by the margin", "natural-20": "a natural 20" },
  criticalDoubles: { total: "the whole damage", dice: "the dice, but not the bonus" },
  share: { "": "all" },
  mov: { "": "normal", normal: "normal" },
  when: {
    "": "it is no reaction",
    "enemy-moves": "an enemy moves",
    attacked: "the user is attacked",
    damaged: "the user is damaged",
    "ally-damaged": "an ally is damaged",
    "turn-starts": "a turn starts",
    "turn-ends": "a turn ends",
    "goes-down": "the user goes down",
    other: "its player calls for it",
  },
};

const referenceFormats = ["weapon", "ability", "resource", "condition", "save"];

/** The control for a field that holds no other fields. */
export function FieldControl(props: ControlProps): JSX.Element {
  const { field, path, value, onChange } = props;
  const { wielder } = useContext(FormContext);
  const fault = useFault(path, value)?.message;
  const common = { label: field.title, hint: field.description, fault, onChange };
  if (field.format === "pool") return <PoolControl {...props} />;
  if (field.format === "colour") return <ColourControl {...props} />;
  if (field.format === "combatants") return <CrewControl {...props} />;
  if (field.format === "spends") return <SpendsControl {...props} />;
  if (field.format === "change") return <ChangeControl {...props} />;
  if (referenceFormats.includes(field.format ?? "")) {
    return field.kind === "list" ? <ConditionsControl {...props} /> : <ReferenceControl {...props} />;
  }
  if (field.format === "profile") {
    return (
      <ProfileField
        label={field.title}
        value={String(value ?? "")}
        fault={fault}
        onChange={(text) => onChange(text || undefined)}
        {...(wielder && { wielder })}
      />
    );
  }
  switch (field.kind) {
    case "number": {
      const number = typeof value === "number" ? value : undefined;
      return (
        <NumberField
          {...common}
          value={number}
          min={field.min}
          max={field.max}
          placeholder={String(field.fallback ?? "")}
        />
      );
    }
    case "flag":
      return <Checkbox {...common} value={(value ?? field.fallback) === true} />;
    case "choice":
      return <ChoiceControl {...props} options={field.options} />;
    case "list":
      return <ListControl {...props} />;
    default:
      return <TextControl {...props} />;
  }
}

function ChoiceControl({ field, options, path, value, onChange }: ControlProps & { options: string[] }): JSX.Element {
  const wordsFor = (option: string): string =>
    capitalised(choiceWords[field.key]?.[option] ?? (option.replaceAll("-", " ") || "none"));
  const mayLeaveOut = !field.required && field.fallback === undefined;
  // An option that means the same as leaving the field out stands for both.
  const usual = options.find((option) => wordsFor(option) === wordsFor("")) ?? "";
  const offered = mayLeaveOut && usual === "" ? ["", ...options] : options;
  return (
    <SelectField
      label={field.title}
      hint={field.key in choiceWords ? undefined : field.description}
      fault={useFault(path, value)?.message}
      value={String(value ?? field.fallback ?? usual)}
      choices={offered.map((option) => ({ value: option, label: wordsFor(option) }))}
      onChange={(option) => onChange(option || undefined)}
    />
  );
}

function TextControl({ field, path, value, onChange }: ControlProps): JSX.Element {
  const text = String(value ?? "");
  const fault = useFault(path, value)?.message;
  const dice = field.format === "dice" && text.trim() !== "" ? parseDice(text) : undefined;
  const meaning = dice && !isRefusal(dice) && dice.dice.length > 0 ? `${averageOf(dice)} on average.` : undefined;
  const read = (typed: string): unknown =>
    field.kind === "number-or-text" && /^\d{1,9}$/.test(typed) ? Number(typed) : typed || undefined;
  return (
    <Field
      label={field.title}
      hint={meaning ?? field.description}
      fault={isRefusal(dice) ? <Mistake text={text} refusal={dice} /> : fault}
    >
      {(attributes) => (
        <>
          <input
            {...attributes}
            type="text"
            autocomplete="off"
            spellcheck={false}
            value={text}
            placeholder={String(field.fallback ?? (field.format === "dice" && field.required ? "2d6+2" : ""))}
            list={field.examples.length > 0 ? `${attributes.id}-examples` : undefined}
            onInput={({ currentTarget }) => onChange(read(currentTarget.value))}
          />
          <datalist id={`${attributes.id}-examples`}>
            {field.examples.map((example) => (
              <option key={example} value={example} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}

/** A list is typed as one line, as a stat block prints it. */
function ListControl({ field, path, value, onChange }: ControlProps): JSX.Element {
  const { ruleset } = useTable();
  const settings = useFormSettings();
  const entries = listOf(value).map(String);
  const [typed, setTyped] = useState("");
  const text =
    splitList(typed, field.format).join("\n") === entries.join("\n")
      ? typed
      : entries.join(field.format === "defence" ? "; " : ", ");
  const fault = useFault(path, value)?.message;
  const explained = entries.flatMap((entry) => {
    const meaning = field.format === "defence" ? ruleset.explainDefence?.(field.key, entry, settings) : undefined;
    return meaning ? [{ entry, meaning }] : [];
  });
  const [mistake] = explained.flatMap(({ entry, meaning }) =>
    isRefusal(meaning) ? [{ text: entry, refusal: meaning }] : [],
  );
  const examples = field.examples.length > 0 ? `Such as ${field.examples.join(", ")}.` : "Separate them with commas.";
  return (
    <TextField
      label={field.title}
      value={text}
      hint={
        <>
          {explained.map(({ meaning }) => meaning).join(" ") || `${field.description ?? ""} ${examples}`}
          {field.key === "immunities" && <IdleImmunities />}
        </>
      }
      fault={mistake ? <Mistake {...mistake} /> : fault}
      onChange={(next) => {
        setTyped(next);
        onChange(splitList(next, field.format));
      }}
    />
  );
}

function ColourControl({ field, value, onChange }: ControlProps): JSX.Element {
  return (
    <Field label={field.title} hint={value === undefined && "None yet."}>
      {(attributes) => (
        <div class="row prepare-colour">
          <input
            {...attributes}
            type="color"
            value={String(value ?? "#808080")}
            onInput={({ currentTarget }) => onChange(currentTarget.value)}
          />
          {value !== undefined && <Button icon={X} label="No colour" onClick={() => onChange(undefined)} />}
        </div>
      )}
    </Field>
  );
}

function PoolControl({ field, path, value, onChange }: ControlProps): JSX.Element {
  const { pools } = useTable().ruleset;
  const choices = [{ value: "", label: "Usual" }, ...pools.map(({ id, label }) => ({ value: id, label }))];
  const fault = useFault(path, value)?.message;
  return (
    <SelectField
      label={field.title}
      value={String(value ?? "")}
      {...{ choices, fault }}
      onChange={(id) => onChange(id || undefined)}
    />
  );
}

function CrewControl({ field, value, onChange }: ControlProps): JSX.Element {
  const table = useTable();
  const self = useContext(FormContext).wielder?.id;
  const crew = listOf(value);
  const candidates = table.combatants.value.filter(
    (each) => each.id !== self && table.controls(each) && (each.aboard ?? self) === self,
  );
  return (
    <fieldset class="prepare-group">
      <legend>{field.title}</legend>
      {candidates.length === 0 && <p class="muted">Add the crew to the board first, and then choose them here.</p>}
      <div class="prepare-grid">
        {candidates.map(({ id, name }) => (
          <Checkbox
            key={id}
            label={name}
            value={crew.includes(id)}
            onChange={(isAboard) => onChange(isAboard ? [...crew, id] : crew.filter((each) => each !== id))}
          />
        ))}
      </div>
    </fieldset>
  );
}
