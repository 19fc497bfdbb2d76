import type { Command } from "@affray/shared/protocol/commands";
import { isRefusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { Checkbox, SelectField, TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import { damageTool } from "../actions/strike-tool.tsx";
import { barsOf } from "../combatants/bars.tsx";
import { hasSilentDamage } from "../sheet/secrets.ts";
import { type Seen, useTable } from "../table.ts";
import { CommandForm } from "./command-form.tsx";
import { ProfileField } from "./profile-field.tsx";

export function nameOfAll(targets: readonly Seen[]): string {
  return targets.length === 1 ? (targets[0]?.name ?? "") : plural(targets.length, "combatant");
}

/** The same command for each target, as one step of undo. */
export function commandForEach(targets: readonly Seen[], command: Command): Command {
  const commands = targets.map(({ id }) => ({ ...command, target: id }));
  return commands.length === 1 && commands[0] ? commands[0] : { type: "batch", commands };
}

/** A trap is often sprung more than once. */
const lastProfile = signal("");

/** With no targets, or with an area, the damage is then aimed on the board. */
export function DamageDialog({ targets }: { targets: readonly Seen[] }): JSX.Element {
  const table = useTable();
  const { ruleset, settings } = table;
  const profile = lastProfile.value;
  const parsed = ruleset.parseProfile(profile, settings.value);
  const rings = isRefusal(parsed) ? [] : (ruleset.reachOf?.(parsed, settings.value).rings ?? []);
  const isAimed = targets.length === 0 || rings.length > 0;
  const victims = ruleset.reveal ? targets.filter(hasSilentDamage) : [];
  function submit(): unknown {
    if (isRefusal(parsed)) return parsed;
    if (!isAimed) return table.send(commandForEach(targets, { type: "damage", profile }));
    table.tool.value = damageTool(
      table,
      profile,
      rings.map(({ shape }) => shape.kind),
    );
  }
  return (
    <Dialog title={targets.length > 0 ? `Damage ${nameOfAll(targets)}` : "Damage from a trap or a hazard"}>
      <Form action={isAimed ? "Aim on the board" : "Deal damage"} onSubmit={submit} onDone={closeDialog}>
        <ProfileField label="Damage" value={profile} onChange={(text) => (lastProfile.value = text)} />
        {victims.length > 0 && (
          <p class="note">If this fells {nameOfAll(victims)}, the players learn of the silent damage too.</p>
        )}
      </Form>
    </Dialog>
  );
}

export function HealDialog({ targets }: { targets: readonly Seen[] }): JSX.Element {
  const { ruleset } = useTable();
  const [amount, setAmount] = useState("");
  const [pool, setPool] = useState("");
  const [magical, setMagical] = useState(false);
  const [restoration, setRestoration] = useState(false);
  const pools = (targets[0] ? barsOf(ruleset, targets[0]) : []).map(({ id, label }) => ({ value: id, label }));
  const hasLostMax = targets.some((each) => barsOf(ruleset, each).some(({ full }) => full !== undefined));
  const command = { type: "heal", amount, magical, restoration, ...(pool && { pool }) };
  return (
    <Dialog title={`Heal ${nameOfAll(targets)}`}>
      <CommandForm action="Heal" command={commandForEach(targets, command)} titles={{ amount: "Amount" }}>
        <TextField
          label="Amount"
          hint="A number, or dice such as 2d8+3."
          value={amount}
          onChange={setAmount}
          required
        />
        {pools.length > 1 && (
          <SelectField
            label="Pool"
            value={pool}
            onChange={setPool}
            choices={[{ value: "", label: "As the rules say" }, ...pools]}
          />
        )}
        <div class="columns">
          <Checkbox label="Magical" value={magical} onChange={setMagical} />
          {hasLostMax && <Checkbox label="Restores lost max" value={restoration} onChange={setRestoration} />}
        </div>
      </CommandForm>
    </Dialog>
  );
}

/** With no targets, the party rests: the players' and the free characters. */
export function RestDialog({ targets }: { targets: readonly Seen[] }): JSX.Element {
  const [length, setLength] = useState<"short" | "long">("short");
  const command = { type: "rest", length };
  return (
    <Dialog title={`A rest for ${targets.length > 0 ? nameOfAll(targets) : "the party"}`}>
      <CommandForm
        action="Rest"
        command={targets.length > 0 ? commandForEach(targets, command) : { ...command, party: true }}
      >
        <SelectField
          label="Length"
          value={length}
          onChange={(chosen) => setLength(chosen)}
          choices={[
            { value: "short", label: "Short" },
            { value: "long", label: "Long" },
          ]}
        />
      </CommandForm>
    </Dialog>
  );
}
