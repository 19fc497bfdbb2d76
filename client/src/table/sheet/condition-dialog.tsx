import { knownConditions } from "@affray/shared/engine/known-conditions";
import { explainCondition } from "@affray/shared/mechanics/ability-wording";
import { complaintsAbout, positiveSchema } from "@affray/shared/validation";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { Checkbox, NumberField } from "../../design/fields.tsx";
import { iconOf } from "../combatants/looks.ts";
import { type Seen, useTable } from "../table.ts";

function faultOf(label: string, number: number | undefined): string | undefined {
  const [complaint] = complaintsAbout(positiveSchema.optional(), number);
  return complaint && `${label} ${complaint.complaint}.`;
}

/** For the GM, and for a player's own combatants. */
export function ConditionDialog({ bearers }: { bearers: readonly Seen[] }): JSX.Element {
  const table = useTable();
  const [targets, setTargets] = useState(bearers.map(({ id }) => id));
  const [rounds, setRounds] = useState<number>();
  const [value, setValue] = useState<number>();
  const [roundsFault, valueFault] = [faultOf("Rounds", rounds), faultOf("Value", value)];
  const candidates = table.combatants.value.filter((each) => table.controls(each));
  const chosen = candidates.filter(({ id }) => targets.includes(id));
  const conditions = knownConditions(table.ruleset, table.settings.value).filter(({ secret }) => table.isGm || !secret);
  function give(name: string): void {
    closeDialog();
    void table.run({ type: "condition", targets: chosen.map(({ id }) => id), name, rounds, value });
  }
  const [only, second] = chosen;
  return (
    <Dialog title={only && !second ? `Give ${only.name} a condition` : "Give a condition"} shape="wide">
      <div class="columns">
        <NumberField
          label="Rounds"
          placeholder="Until it is removed"
          min={1}
          value={rounds}
          fault={roundsFault}
          onChange={setRounds}
        />
        <NumberField label="Value" placeholder="1" min={1} value={value} fault={valueFault} onChange={setValue} />
      </div>
      {candidates.length > 1 && (
        <details class="fold">
          <summary>To {chosen.map(({ name }) => name).join(", ") || "nobody"}</summary>
          <div class="condition-choices">
            {candidates.map(({ id, name }) => (
              <Checkbox
                key={id}
                label={name}
                value={targets.includes(id)}
                onChange={(isOn) => setTargets(isOn ? [...targets, id] : targets.filter((each) => each !== id))}
              />
            ))}
          </div>
        </details>
      )}
      <div class="condition-choices">
        {conditions.map((info) => (
          <Button
            key={info.id}
            variant="quiet"
            class="menu-item"
            icon={iconOf(info)}
            whyNot={roundsFault ?? valueFault ?? (only ? undefined : "Choose who gets it.")}
            onClick={() => give(info.id)}
          >
            <Explained name={info.label} text={explainCondition(info, { conditions })} />
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
