import { knownConditions } from "@affray/shared/engine/known-conditions";
import { statusSchema } from "@affray/shared/ledger/steps";
import { recordOf } from "@affray/shared/protocol/view";
import { complaintsAbout, positiveSchema } from "@affray/shared/validation";
import { capitalised } from "@affray/shared/wording";
import { ListOrdered } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog, MenuItem, openDialog } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { NumberField } from "../../design/fields.tsx";
import { barsOf, type Level, PoolBar } from "../combatants/bars.tsx";
import { iconOf } from "../combatants/looks.ts";
import { type Seen, useTable } from "../table.ts";
import { correct } from "./secrets.ts";
import { Stepper } from "./stepper.tsx";

export function PoolCorrections({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  const stepperFor = ({ id, label, value }: Level): JSX.Element => (
    <Stepper
      label={label}
      value={value}
      onChange={(wanted) => correct(table, combatant, { pools: { [id]: wanted } })}
    />
  );
  return (
    <div class="pool-corrections">
      {barsOf(table.ruleset, combatant).map((bar, place) => [
        <PoolBar key={bar.id} bar={bar} place={place} />,
        stepperFor(bar),
        bar.tracks.map((track) => [<span key={track.id}>{track.label}</span>, stepperFor(track)]),
      ])}
    </div>
  );
}

export function Corrections({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  const { round, scene } = table.view.value;
  return (
    <div class="corrections">
      <div class="segments">
        {statusSchema.options.map((status) => (
          <Button
            key={status}
            pressed={combatant.status === status}
            onClick={() => combatant.status !== status && correct(table, combatant, { status })}
          >
            {capitalised(status)}
          </Button>
        ))}
      </div>
      <Button class="grow" onClick={() => openDialog(<ConditionDialog combatant={combatant} />)}>
        Condition
      </Button>
      {round > 0 && combatant.scene === scene && (
        <Button
          icon={ListOrdered}
          label="Place in the order"
          onClick={() => openDialog(<OrderDialog combatant={combatant} />)}
        />
      )}
    </div>
  );
}

function ConditionDialog({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  const [rounds, setRounds] = useState<number>();
  const [complaint] = complaintsAbout(positiveSchema.optional(), rounds);
  const fault = complaint && `Rounds ${complaint.complaint}.`;
  function give(name: string): void {
    if (fault) return;
    closeDialog();
    void table.run({ type: "condition", target: combatant.id, name, rounds });
  }
  return (
    <Dialog title={`Give ${combatant.name} a condition`} shape="wide">
      <NumberField
        label="Rounds"
        placeholder="Until it is removed"
        min={1}
        value={rounds}
        fault={fault}
        onChange={setRounds}
      />
      <div class="condition-choices">
        {knownConditions(table.ruleset, table.settings.value).map((info) => (
          <Button key={info.id} variant="quiet" class="menu-item" icon={iconOf(info)} onClick={() => give(info.id)}>
            <Explained name={info.label} text={info.description} />
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

function OrderDialog({ combatant: { id: target, name } }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  const { order, combatants } = table.view.value;
  return (
    <Dialog title={`When does ${name} go?`}>
      <div>
        {[...order.filter((id) => id !== target), null].map((before) => (
          <MenuItem key={before} onClick={() => table.run({ type: "reorder", target, before })}>
            {before === null ? "Last" : `Before ${recordOf(combatants, before)?.name}`}
          </MenuItem>
        ))}
        {order.includes(target) && (
          <MenuItem onClick={() => table.run({ type: "leaveOrder", target })}>Not in this fight</MenuItem>
        )}
      </div>
    </Dialog>
  );
}
