import { faultsOfSettings } from "@affray/shared/forms/creature";
import { type Field, fieldsOf, isValues, listOf, type Values } from "@affray/shared/forms/fields";
import { withIds } from "@affray/shared/forms/ids";
import { limits } from "@affray/shared/limits";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import { coreSettingsSchema } from "@affray/shared/protocol/settings";
import { conditionRuleSchema } from "@affray/shared/protocol/steps";
import { refuse } from "@affray/shared/refusal";
import { Plus, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { z } from "zod";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import { useTable } from "../table.ts";
import { confirmDiscarding } from "./confirmation.tsx";
import { FieldGrid } from "./editor/field-grid.tsx";
import { FormContext, turnBack } from "./editor/form-state.ts";
import { RuleList } from "./editor/rule-list.tsx";
import { sayCondition } from "./editor/sayers.ts";

/** A condition, or another entry that the GM has added, gets its id from its name. */
function withMadeIds(fields: readonly Field[], values: Values): Values {
  const listed = fields.filter(
    (field) => field.key === "conditions" || (field.kind === "groups" && field.fields.some(({ key }) => key === "id")),
  );
  return {
    ...values,
    ...Object.fromEntries(listed.map(({ key }) => [key, withIds(listOf(values[key]).filter(isValues))])),
  };
}

export function SettingsDialog(): JSX.Element {
  const table = useTable();
  const { settingsSchema, name: game } = table.ruleset;
  const [before] = useState<Values>(table.settings.value);
  const [values, setValues] = useState(before);
  const [name, setName] = useState(table.view.value.name);
  const [wasSent, setSent] = useState(false);
  const plain = (schema: z.ZodType): Field[] => fieldsOf(schema).filter(({ key }) => key !== "conditions");
  const core = plain(coreSettingsSchema);
  const house = plain(settingsSchema).filter((field) => !core.some(({ key }) => key === field.key));
  const finished = withMadeIds(fieldsOf(settingsSchema), values);
  const faults = faultsOfSettings(table.ruleset, finished);
  const conditions = listOf(values.conditions).filter(isValues);
  const setConditions = (next: Values[]): void => setValues({ ...values, conditions: next });

  function save(): unknown {
    setSent(true);
    if (name.trim() === "") return refuse("invalid", "The table needs a name.");
    if (faults.length > 0) return turnBack(faults);
    const changes = Object.entries(settingsSchema.parse(finished)).filter(
      ([key, value]) => !isSameJson(value, before[key]),
    );
    if (changes.length === 0 && name === table.view.value.name) return undefined;
    return table.send({ type: "settings", name, settings: Object.fromEntries(changes) });
  }

  function reset(): void {
    const kept = Object.fromEntries(core.map(({ key }) => [key, values[key]]));
    setValues({ ...settingsSchema.parse({}), ...kept });
  }

  const isUntouched = values === before && name === table.view.value.name;
  const grid = { path: [], values, onChange: setValues };
  const resetButton = (
    <Button icon={RotateCcw} onClick={reset}>
      Use the house defaults
    </Button>
  );
  return (
    <Dialog title="Settings" shape="wide" onDismiss={isUntouched ? undefined : confirmDiscarding}>
      <FormContext.Provider value={{ faults, wasSent, conditions }}>
        <div class="prepare-form prepare-settings">
          <Form action="Save" onSubmit={save} onDone={closeDialog} buttons={resetButton}>
            <TextField
              label="Name of the table"
              value={name}
              maxLength={limits.nameLength}
              required
              onChange={setName}
            />
            <FieldGrid fields={core} {...grid} />
            <section class="stack" aria-label="House rules">
              <h3>House rules</h3>
              <p class="muted">
                The numbers that this table plays {game} by. Where the game is silent, they are house defaults.
              </p>
              <FieldGrid fields={house} {...grid} />
            </section>
            <section class="stack" aria-label="Conditions">
              <h3>Conditions</h3>
              <RuleList
                noun="condition"
                path="conditions"
                fields={fieldsOf(conditionRuleSchema)}
                rules={conditions}
                say={sayCondition}
                onChange={setConditions}
              />
              {conditions.length < limits.conditionRules && (
                <Button class="picker" icon={Plus} onClick={() => setConditions([...conditions, {}])}>
                  Add a condition
                </Button>
              )}
            </section>
          </Form>
        </div>
      </FormContext.Provider>
    </Dialog>
  );
}
