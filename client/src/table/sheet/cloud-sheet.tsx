import { formatSquare } from "@affray/shared/board/square";
import type { AreaView } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import { Move, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { aimTool, plainPlan } from "../actions/aim-tool.tsx";
import { nameOfCloud } from "../board/cloud-layer.tsx";
import { useGmModule } from "../layout/gm-module.ts";
import { TypedText } from "../log/typed-text.tsx";
import { useTable } from "../table.ts";

export function CloudSheet({ id, area }: { id: string; area: AreaView }): JSX.Element {
  const table = useTable();
  const gm = useGmModule();
  const remove = () => table.run({ type: "removeCloud", area: id });
  function move(): void {
    table.tool.value = aimTool(table, {
      id: "cloud",
      title: "Move the cloud",
      prompt: "Choose its new centre.",
      action: "Move it here",
      planFor: ({ square: at }) => plainPlan(table, { type: "editCloud", area: id, at }, `To ${formatSquare(at)}`, at),
    });
  }
  return (
    <>
      <h2>Cloud at {formatSquare(area.at)}</h2>
      <p class="muted">
        <TypedText text={nameOfCloud(area)} />. {plural(area.rounds, "round")} left.
      </p>
      {gm && (
        <div class="row">
          <gm.Stepper
            label="Rounds left"
            value={area.rounds}
            min={1}
            onChange={(rounds) => table.run({ type: "editCloud", area: id, rounds })}
          />
          <Button icon={Move} onClick={move}>
            Move
          </Button>
          <Button variant="danger" icon={Trash2} label="Remove" onClick={remove} />
        </div>
      )}
    </>
  );
}
