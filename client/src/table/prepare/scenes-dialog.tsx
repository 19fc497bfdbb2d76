import type { Square } from "@affray/shared/board/square";
import { limits } from "@affray/shared/limits";
import type { Command } from "@affray/shared/protocol/commands";
import type { SceneView } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import { Eye, Footprints, Trash2, Users } from "lucide-preact";
import { nanoid } from "nanoid";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog, openDialog } from "../../design/dialog.tsx";
import { Checkbox, TextField } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import type { BoardTool } from "../board/board-tool.ts";
import { isPartyMember } from "../combatants/looks.ts";
import { type Table, useTable } from "../table.ts";
import { type Outcome, OutcomeLine } from "./outcome.tsx";

function open(table: Table, scene: string): void {
  table.tool.value = undefined;
  table.lookAt(scene);
}

export function ScenesDialog(): JSX.Element {
  const table = useTable();
  const [name, setName] = useState("");
  const [outcome, setOutcome] = useState<Outcome>();
  const scenes = Object.entries(table.view.value.scenes).sort(([, a], [, b]) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );

  async function create(): Promise<unknown> {
    const id = nanoid(10);
    const answer = await table.send({ type: "addScene", id, name: name.trim() || `Scene ${scenes.length + 1}` });
    if (!isRefusal(answer)) open(table, id);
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
  const [typed, setTyped] = useState<string>();
  const isLive = id === table.view.value.scene;
  const cast = Object.values(table.view.value.combatants).filter((each) => each.scene === id);

  async function send(command: Command, done: string): Promise<void> {
    const answer = await table.send(command);
    onOutcome(isRefusal(answer) ? answer : done);
  }
  async function rename(to: string): Promise<void> {
    if (to !== "" && to !== name) await send({ type: "editScene", scene: id, name: to }, `${name} is now ${to}.`);
    setTyped(undefined);
  }
  function leaveFor(next: () => void): void {
    closeDialog();
    next();
  }

  return (
    <li>
      <div class="prepare-lead">
        <input
          class="input"
          aria-label={`Name of ${name}`}
          value={typed ?? name}
          maxLength={limits.nameLength}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onChange={({ currentTarget }) => rename(currentTarget.value.trim())}
        />
        <p class="muted">
          {width} × {height} · {plural(cast.length, "combatant")}
        </p>
      </div>
      <Button icon={Eye} label={`Open ${name}`} onClick={() => leaveFor(() => open(table, id))}>
        Open
      </Button>
      {isLive ? (
        <span class="prepare-live">
          <Users />
          The players are here
        </span>
      ) : (
        <>
          <Button
            icon={Footprints}
            label={`Bring the party to ${name}`}
            onClick={() => leaveFor(() => openDialog(<PartyDialog scene={id} name={name} />))}
          >
            Bring the party
          </Button>
          <Button
            variant="quiet"
            icon={Trash2}
            label={`Remove ${name}`}
            onClick={() => send({ type: "removeScene", scene: id }, `${name} is gone. Undo brings it back.`)}
          />
        </>
      )}
    </li>
  );
}

function PartyDialog({ scene, name }: { scene: string; name: string }): JSX.Element {
  const table = useTable();
  const view = table.view.value;
  const present = Object.entries(view.combatants).filter(([, each]) => each.scene === view.scene);
  const [bring, setBring] = useState(present.filter(([, each]) => isPartyMember(each)).map(([id]) => id));
  function go(): unknown {
    if (bring.length === 0) return table.send({ type: "goToScene", scene, bring });
    table.lookAt(scene);
    table.tool.value = arrivalTool(table, scene, bring);
    return undefined;
  }
  return (
    <Dialog title={`Bring the party to ${name}`}>
      <Form
        action={bring.length > 0 ? "Choose where they arrive" : "Show it to the players"}
        onSubmit={go}
        onDone={closeDialog}
      >
        <p>Those who come keep their wounds and conditions. {view.round > 0 && "The fight that is under way ends."}</p>
        <div class="columns">
          {present.map(([id, each]) => (
            <Checkbox
              key={id}
              label={each.name}
              value={bring.includes(id)}
              onChange={(comes) => setBring(comes ? [...bring, id] : bring.filter((other) => other !== id))}
            />
          ))}
        </div>
      </Form>
    </Dialog>
  );
}

function arrivalTool(table: Table, scene: string, bring: string[]): BoardTool {
  const marked = signal<Square | undefined>(undefined);
  return {
    id: "arrival",
    Layer: () =>
      marked.value ? <rect class="tool-area" x={marked.value[0]} y={marked.value[1]} width={1} height={1} /> : null,
    Hint: () => <p>Choose the square where the party arrives. The players then see this scene.</p>,
    hover({ square }) {
      marked.value = square;
    },
    tap({ square }) {
      table.tool.value = undefined;
      void table.run({ type: "goToScene", scene, bring, at: square });
    },
  };
}
