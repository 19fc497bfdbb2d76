import { statusSchema } from "@affray/shared/ledger/steps";
import { recordOf } from "@affray/shared/protocol/view";
import { capitalised } from "@affray/shared/wording";
import { ListOrdered } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { Dialog, MenuItem, openDialog } from "../../design/dialog.tsx";
import { barsOf, type Level, PoolBar } from "../combatants/bars.tsx";
import { resourcesOf } from "../combatants/resources.ts";
import { type Seen, useTable } from "../table.ts";
import { correct } from "./secrets.ts";
import { ResourceLevel, Resources } from "./sheet-abilities.tsx";
import { openConditions } from "./sheet-conditions.tsx";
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
      <Resources of={combatant}>
        <ResourceCorrections combatant={combatant} />
      </Resources>
    </div>
  );
}

function ResourceCorrections({ combatant: { id: target, resources } }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  return (
    <>
      {resourcesOf(resources).map(({ id, ...resource }) => [
        <ResourceLevel key={id} resource={resource} />,
        <Stepper
          key={`${id} stepper`}
          label={resource.name}
          value={resource.value}
          min={0}
          max={resource.max}
          onChange={(wanted) => table.run({ type: "set", target, resources: { [id]: wanted } })}
        />,
      ])}
    </>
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
      <Button class="grow" onClick={() => openConditions([combatant])}>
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
