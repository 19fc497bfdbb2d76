import { limits } from "@affray/shared/limits";
import type { Command } from "@affray/shared/protocol/commands";
import type { SceneView } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { ChartColumn, Eye, Footprints, Trash2, Users } from "lucide-preact";
import { nanoid } from "nanoid";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TextBox } from "../../design/boxes.tsx";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog, openDialog } from "../../design/dialog.tsx";
import { TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import { isPartyMember } from "../combatants/looks.ts";
import { openForecast } from "../forecast/open-forecast.tsx";
import { useTable } from "../table.ts";
import { askWhich } from "./confirmation.tsx";
import { type Outcome, OutcomeLine } from "./outcome.tsx";
import { PartyDialog } from "./party-dialog.tsx";

export function ScenesDialog(): JSX.Element {
  const table = useTable();
  const [name, setName] = useState("");
  const [outcome, setOutcome] = useState<Outcome>();
  const scenes = Object.entries(table.view.value.scenes).sort(([, a], [, b]) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );

  async function create(): Promise<unknown> {
    const id = nanoid(10);
    const answer = await table.send({
      type: "addScene",
      id,
      sight: "party",
      name: name.trim() || `Scene ${scenes.length + 1}`,
    });
    if (!isRefusal(answer)) table.lookAt(id);
    return answer;
  }

  return (
    <Dialog title="Scenes" shape="wide">
      <ul class="prepare-list">
        {scenes.map(([id, scene]) => (
          <SceneRow key={id} {...{ id, scene }} onOutcome={setOutcome} />
        ))}
      </ul>
      <OutcomeLine outcome={outcome} />
      <Form action="Prepare a new scene" onSubmit={create} onDone={closeDialog}>
        <TextField
          label="Name of the next scene"
          hint="Only you see it until you bring the party over."
          placeholder={`Scene ${scenes.length + 1}`}
          value={name}
          maxLength={limits.nameLength}
          onChange={setName}
        />
      </Form>
    </Dialog>
  );
}

function SceneRow({
  id,
  scene,
  onOutcome,
}: {
  id: string;
  scene: SceneView;
  onOutcome(outcome: Outcome): void;
}): JSX.Element {
  const table = useTable();
  const { name, width, height } = scene;
  const isLive = id === table.view.value.scene;
  const everyone = Object.entries(table.view.value.combatants);
  const combatants = everyone.filter(([, each]) => each.scene === id);
  const isAnyoneAway = everyone.some(([, each]) => each.scene !== id);

  async function send(command: Command, done: string): Promise<void> {
    const answer = await table.send(command);
    onOutcome(isRefusal(answer) ? answer : done);
  }
  async function remove(): Promise<void> {
    const [removal, done] = [{ type: "removeScene", scene: id }, `${name} is gone. Undo brings it back.`];
    const characters = combatants.filter(([, each]) => isPartyMember(each));
    if (characters.length === 0) return send(removal, done);
    const names = new Intl.ListFormat("en").format(characters.map(([, each]) => each.name));
    const bring = characters.map(([character]) => character);
    const first = await askWhich<Command[]>(
      `Remove ${name}?`,
      `The players' characters on it would be deleted too: ${names}.`,
      [
        { label: "Delete them too", answer: bring.map((target) => ({ type: "remove", target, scene: id })) },
        {
          label: "Bring them to the players' scene",
          answer: [{ type: "goToScene", scene: table.view.value.scene, bring }],
        },
      ],
    );
    if (first) await send({ type: "batch", commands: [...first, removal] }, done);
  }
  function leaveFor(next: () => void): void {
    closeDialog();
    next();
  }
  const chooseParty = (): void => leaveFor(() => openDialog(<PartyDialog scene={id} name={name} />));

  return (
    <li>
      <div class="prepare-lead">
        <TextBox
          class="input"
          label={`Name of ${name}`}
          value={name}
          maxLength={limits.nameLength}
          onCommit={(to) => send({ type: "editScene", scene: id, name: to }, `${name} is now ${to}.`)}
        />
        <p class="muted">
          {width} × {height} · {plural(combatants.length, "combatant")}
        </p>
      </div>
      <Button icon={Eye} label={`Open ${name}`} onClick={() => leaveFor(() => table.lookAt(id))}>
        Open
      </Button>
      {combatants.length > 0 && (
        <Button icon={ChartColumn} label={`Forecast ${name}`} onClick={() => openForecast(id)} />
      )}
      {isLive ? (
        <>
          <span class="prepare-live">
            <Users />
            The players are here
          </span>
          {isAnyoneAway && (
            <Button icon={Footprints} onClick={chooseParty}>
              Bring someone here
            </Button>
          )}
        </>
      ) : (
        <>
          <Button icon={Footprints} label={`Bring the party to ${name}`} onClick={chooseParty}>
            Bring the party
          </Button>
          <Button variant="quiet" icon={Trash2} label={`Remove ${name}`} onClick={remove} />
        </>
      )}
    </li>
  );
}
