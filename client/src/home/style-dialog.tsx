import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Checkbox } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { openNewTable } from "./new-table.tsx";

/** Makes a table of a game that can be played in several ways. */
export function StyleDialog({ ruleset: { id, name, styles = [], sample } }: { ruleset: Ruleset }): JSX.Element {
  const [chosen, setChosen] = useState(styles[0]);
  const [hasSample, setHasSample] = useState(false);
  const submit = () => openNewTable({ ruleset: id, settings: chosen?.settings, sample: hasSample });
  return (
    <Dialog title={name}>
      <Form action="Make the table" onSubmit={submit}>
        <fieldset class="play-styles stack">
          <legend>How does your group play?</legend>
          {styles.map((style) => (
            <label key={style.name} class="checkbox">
              <input type="radio" name="style" checked={style === chosen} onChange={() => setChosen(style)} />
              <span>
                <strong>{style.name}</strong>
                <small class="muted">{style.description}</small>
              </span>
            </label>
          ))}
        </fieldset>
        {sample && <Checkbox label="Set up the sample fight" value={hasSample} onChange={setHasSample} />}
        <p class="muted">You can change each of these rules later, in Settings.</p>
      </Form>
    </Dialog>
  );
}
