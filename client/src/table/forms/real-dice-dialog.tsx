import { type Purpose, purposeSchema, type Rolls } from "@affray/shared/dice/dice";
import { purposeNames } from "@affray/shared/dice/roll-wording";
import { refuse } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import { RealDice } from "../real-dice.ts";
import { useTable } from "../table.ts";

const usual: readonly Purpose[] = ["attack", "damage", "save", "check"];

export function RealDiceDialog(): JSX.Element {
  const { realDice } = useTable();
  const [typed, setTyped] = useState<Partial<Record<Purpose, string>>>({});
  const textOf = (purpose: Purpose): string => typed[purpose] ?? realDice.value?.rolls[purpose]?.join(" ") ?? "";
  function keep(): unknown {
    const rolls: Rolls = {};
    for (const purpose of purposeSchema.options) {
      const faces =
        textOf(purpose)
          .normalize("NFKC")
          .match(/[^\s,;+]+/g) ?? [];
      const stray = faces.find((face) => !/^[1-9]\d{0,3}$/.test(face));
      if (stray) return refuse("invalid", `${purposeNames[purpose]}: "${stray}" is not the face of a die.`);
      if (faces.length > 0) rolls[purpose] = faces.map(Number);
    }
    realDice.value = Object.keys(rolls).length > 0 ? new RealDice(rolls) : undefined;
  }
  const fieldFor = (purpose: Purpose): JSX.Element => (
    <TextField
      key={purpose}
      label={purposeNames[purpose]}
      value={textOf(purpose)}
      onChange={(text) => setTyped({ ...typed, [purpose]: text })}
    />
  );
  return (
    <Dialog title="Real dice">
      <Form action="Use these dice" onSubmit={keep} onDone={closeDialog}>
        <p class="muted">
          Type the faces in order, such as 4 6 1. Your next roll uses them, and the server rolls whatever is missing.
        </p>
        <div class="columns">{usual.map(fieldFor)}</div>
        <details class="fold">
          <summary>Other rolls</summary>
          <div class="columns">{purposeSchema.options.filter((each) => !usual.includes(each)).map(fieldFor)}</div>
        </details>
      </Form>
    </Dialog>
  );
}
