import "./layout.css";
import { Menu } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { Dialogs, openDialog } from "../../design/dialog.tsx";
import { Toasts } from "../../design/toasts.tsx";
import { Board } from "../board/board.tsx";
import { TurnOrder } from "../combatants/turn-order.tsx";
import { LogPanel } from "../log/log-panel.tsx";
import { useTable } from "../table.ts";
import { prepare } from "./gm-module.ts";
import { TableMenu } from "./table-menu.tsx";
import { ToolRail } from "./tool-rail.tsx";

export function TableLayout(): JSX.Element {
  const table = useTable();
  const Hint = table.tool.value?.Hint;
  const [combatant] = table.selected.value;
  const gm = prepare.value;
  return (
    <div class="table">
      <header class="top-bar">
        <Button variant="quiet" icon={Menu} label="Menu" onClick={() => openDialog(<TableMenu />)} />
        <h1 class="truncated">{table.view.value.name}</h1>
        <TurnOrder ruleset={table.ruleset} view={table.view.value} onChoose={(id) => table.show(id)} />
      </header>
      <main class="stage">
        <Board />
        <ToolRail />
        {Hint && (
          <section class="hint-bar" aria-label="Tool">
            <Hint />
          </section>
        )}
      </main>
      <aside class="side" aria-label="Sheet and log">
        {combatant && gm && table.isGm && (
          <section class="row" aria-label="Sheet">
            <gm.CombatantTools combatant={combatant} />
          </section>
        )}
        <LogPanel />
      </aside>
      <Dialogs />
      <Toasts />
    </div>
  );
}
