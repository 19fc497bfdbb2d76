import { MousePointer2, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { useTable } from "../table.ts";
import { loadPrepare, prepare } from "./gm-module.ts";

export function ToolRail(): JSX.Element {
  const table = useTable();
  const gm = table.isGm ? prepare.value : undefined;
  const mayAdd = table.isGm || (table.member.role === "player" && table.settings.value.playersAdd);
  return (
    <nav class="tool-rail" aria-label="Board tools">
      <Button
        variant="quiet"
        icon={MousePointer2}
        label="Select"
        pressed={!table.tool.value}
        onClick={() => {
          table.tool.value = undefined;
        }}
      />
      {mayAdd && (
        <Button
          variant="quiet"
          icon={UserPlus}
          label="Add a combatant"
          onClick={async () => (await loadPrepare()).editCombatant()}
        />
      )}
      {gm && <gm.PrepareTools />}
    </nav>
  );
}
