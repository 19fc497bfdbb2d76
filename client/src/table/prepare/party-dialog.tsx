import type { Square } from "@affray/shared/board/square";
import { isPlayers } from "@affray/shared/protocol/helper-seats";
import { recordOf, type View } from "@affray/shared/protocol/view";
import { refuse } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { Checkbox } from "../../design/fields.tsx";
import { Form } from "../../design/form.tsx";
import type { BoardTool } from "../board/board-tool.ts";
import { concealmentOf } from "../combatants/concealment.ts";
import { isPartyMember } from "../combatants/looks.ts";
import { type Table, useTable } from "../table.ts";

/** What the players would be shown if a scene went live as it is. */
function sightOf(view: View, scene: string): string {
  const fog = recordOf(view.scenes, scene)?.fog ?? [];
  const combatants = Object.values(view.combatants).filter((each) => each.scene === scene);
  const inView = combatants.filter((each) => !concealmentOf({ ...view, scene }, each)).length;
  const map = fog.length > 0 ? "all of this scene that is clear of fog" : "this whole scene, which has no fog";
  return `The players will see ${map}${inView > 0 ? `, and ${plural(inView, "combatant")} on it` : ""}.`;
}

/** Chooses who goes to a scene, from any other. If that scene is not live, the players go with them. */
export function PartyDialog({ scene, name }: { scene: string; name: string }): JSX.Element {
  const table = useTable();
  const view = table.view.value;
  const isLive = scene === view.scene;
  const away = Object.entries(view.combatants).filter(([, each]) => each.scene !== scene);
  const [bring, setBring] = useState(() =>
    away
      .filter(([, each]) => (isLive ? isPlayers(each.controller) : each.scene === view.scene && isPartyMember(each)))
      .map(([id]) => id),
  );
  const origins = [...new Set([view.scene, ...away.map(([, each]) => each.scene)])].flatMap((id) => {
    const combatants = away.filter(([, each]) => each.scene === id);
    return combatants.length > 0 ? [{ id, combatants }] : [];
  });

  function go(): unknown {
    if (bring.length === 0) {
      return isLive ? refuse("invalid", "Choose who comes.") : table.send({ type: "goToScene", scene, bring });
    }
    table.lookAt(scene);
    table.tool.value = arrivalTool(table, scene, bring);
    return undefined;
  }

  return (
    <Dialog title={`Bring ${isLive ? "someone" : "the party"} to ${name}`}>
      <Form
        action={isLive || bring.length > 0 ? "Choose where they arrive" : "Show it to the players"}
        onSubmit={go}
        onDone={closeDialog}
      >
        {!isLive && <p class="note">{sightOf(view, scene)}</p>}
        <p>
          Those who come keep their wounds and conditions.{" "}
          {view.round > 0 && (isLive ? "They join the fight." : "The fight that is under way ends.")}
        </p>
        {origins.map(({ id: origin, combatants }) => (
          <fieldset key={origin} class="prepare-group">
            <legend>From {recordOf(view.scenes, origin)?.name}</legend>
            <div class="columns">
              {combatants.map(([id, each]) => (
                <Checkbox
                  key={id}
                  label={each.name}
                  value={bring.includes(id)}
                  onChange={(comes) => setBring(comes ? [...bring, id] : bring.filter((other) => other !== id))}
                />
              ))}
            </div>
          </fieldset>
        ))}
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
    Hint: () => (
      <p>Choose the square where they arrive. {scene !== table.view.value.scene && sightOf(table.view.value, scene)}</p>
    ),
    hover({ square }) {
      marked.value = square;
    },
    tap({ square }) {
      table.tool.value = undefined;
      void table.run({ type: "goToScene", scene, bring, at: square });
    },
  };
}
