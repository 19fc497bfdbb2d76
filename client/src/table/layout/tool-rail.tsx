import { isRefusal } from "@affray/shared/refusal";
import { BoxSelect, MousePointer2, PenLine, Radio, Ruler, UserPlus, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import { fetchCode } from "../../design/page-code.ts";
import { toast } from "../../design/toasts.tsx";
import { pingTool, rulerTool } from "../board/pointing-tools.tsx";
import { groupTool } from "../board/select-tool.tsx";
import { drawToolCode } from "../drawing/drawings.tsx";
import { mayMakeCharacter, openEditor } from "../sheet/own-character.tsx";
import { type Table, useTable } from "../table.ts";
import { useGmModule } from "./gm-module.ts";
import { ToolButton } from "./tool-button.tsx";

async function toggleDrawing(table: Table): Promise<void> {
  const code = await fetchCode(drawToolCode);
  if (isRefusal(code)) toast(code.error.message);
  else table.tool.value = table.tool.value?.id === "draw" ? undefined : code.drawTool(table);
}

export function ToolRail(): JSX.Element {
  const table = useTable();
  const gm = useGmModule();
  const mayAdd = table.isGm || mayMakeCharacter(table);
  return (
    <nav class="card tool-rail" aria-label="Board tools">
      <Button
        variant="quiet"
        icon={MousePointer2}
        label="Select"
        pressed={!table.tool.value}
        onClick={() => {
          table.tool.value = undefined;
        }}
      />
      <ToolButton id="ruler" icon={Ruler} label="Measure" tool={rulerTool} />
      {table.member.role !== "spectator" && (
        <>
          <ToolButton id="ping" icon={Radio} label="Point for everyone" tool={pingTool} />
          <Button
            variant="quiet"
            icon={PenLine}
            label="Draw and write"
            pressed={table.tool.value?.id === "draw"}
            onClick={() => toggleDrawing(table)}
          />
        </>
      )}
      {table.isGm && <ToolButton id="group" icon={BoxSelect} label="Select many" tool={groupTool} />}
      {gm && (
        <Button
          variant="quiet"
          icon={Zap}
          label="Damage from a trap or a hazard"
          onClick={() => openDialog(<gm.DamageDialog targets={[]} />)}
        />
      )}
      {mayAdd && <Button variant="quiet" icon={UserPlus} label="Add a combatant" onClick={() => openEditor()} />}
      {gm && <gm.PrepareTools />}
    </nav>
  );
}
