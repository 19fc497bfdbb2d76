import { limits } from "@affray/shared/limits";
import { recordOf } from "@affray/shared/protocol/view";
import { Bot, Dices, Hand, Hourglass, Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog, MenuItem, openDialog } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { NumberField, TextField } from "../../design/fields.tsx";
import { openAutoplay } from "../autoplay/open-autoplay.tsx";
import { CommandForm } from "../forms/command-form.tsx";
import { RealDiceDialog } from "../forms/real-dice-dialog.tsx";
import { RulesetCommandDialog } from "../forms/ruleset-command.tsx";
import { describe } from "../forms/titled-fields.ts";
import { type Seen, useTable } from "../table.ts";

export function MoreActions({ actor }: { actor: Seen }): JSX.Element {
  const table = useTable();
  const hasTurn = table.view.value.turn === actor.id;
  const commands = table.ruleset.commands?.filter(({ who }) => table.isGm || who === "players");
  return (
    <Dialog title={`What else ${actor.name} can do`}>
      <div>
        {commands?.map((rule) => {
          const { title, description } = describe(rule.schema);
          return (
            <MenuItem
              key={title}
              icon={Sparkles}
              onClick={() => openDialog(<RulesetCommandDialog {...{ actor, rule }} />)}
            >
              <Explained name={title ?? rule.schema.shape.type.value} text={description} />
            </MenuItem>
          );
        })}
        <MenuItem icon={Hand} onClick={() => openDialog(<ActDialog actor={actor} />)}>
          <Explained name="Something else" text="Spends actions on what the rules do not cover." />
        </MenuItem>
        {hasTurn && (
          <MenuItem icon={Hourglass} onClick={() => openDialog(<DelayDialog actor={actor} />)}>
            <Explained name="Delay" text="Takes this turn later in the round." />
          </MenuItem>
        )}
        {hasTurn && (
          <MenuItem icon={Bot} onClick={openAutoplay}>
            <Explained name="Autoplay" text="Suggests the rest of this turn, and can play it." />
          </MenuItem>
        )}
        {table.mayEnterDice.value && (
          <MenuItem icon={Dices} onClick={() => openDialog(<RealDiceDialog />)}>
            <Explained name="Enter real dice" text="Uses faces that you rolled for the next roll." />
          </MenuItem>
        )}
      </div>
    </Dialog>
  );
}

function ActDialog({ actor }: { actor: Seen }): JSX.Element {
  const [text, setText] = useState("");
  const [actions, setActions] = useState<number | undefined>(1);
  return (
    <Dialog title="Something else">
      <CommandForm
        action="Do it"
        command={{ type: "act", actor: actor.id, text, actions }}
        titles={{ text: "What it does", actions: "Actions" }}
      >
        <TextField
          label={`What does ${actor.name} do?`}
          placeholder="Kicks over the table"
          value={text}
          onChange={setText}
          maxLength={limits.nameLength}
          required
        />
        <NumberField label="Actions" value={actions} onChange={setActions} min={0} />
      </CommandForm>
    </Dialog>
  );
}

function DelayDialog({ actor }: { actor: Seen }): JSX.Element {
  const table = useTable();
  const { order, combatants } = table.view.value;
  const later = order.slice(order.indexOf(actor.id) + 1);
  return (
    <Dialog title="Delay">
      <div>
        {later.length === 0 && <p>Nobody comes after {actor.name} in this round.</p>}
        {later.map((after) => (
          <MenuItem key={after} onClick={() => table.run({ type: "delay", actor: actor.id, after })}>
            Until after {recordOf(combatants, after)?.name}
          </MenuItem>
        ))}
      </div>
    </Dialog>
  );
}
