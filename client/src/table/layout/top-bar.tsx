import { recordOf } from "@affray/shared/protocol/view";
import { Flag, IdCard, Menu, Pause, ScrollText, Swords, UserPlus, Users } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import { TurnOrder } from "../combatants/turn-order.tsx";
import { useTable } from "../table.ts";
import { finishFight } from "./finish-fight.ts";
import { openAttendance, openInvite } from "./late-dialogs.tsx";
import { isNarrow } from "./narrow-screen.ts";
import { LogDrawer, SheetDrawer } from "./side-panels.tsx";
import { TableMenu } from "./table-menu.tsx";
import { WatchLight } from "./watching.tsx";

export function TopBar(): JSX.Element {
  const table = useTable();
  const { isGm, ruleset } = table;
  const view = table.view.value;
  const { gmOnline, seats } = table.attendance.value;
  // Spectators are not kept told of who is online.
  const online = table.member.role !== "spectator" && seats.filter((seat) => seat.online).length + Number(gmOnline);
  const isFighting = view.round > 0;
  const invite = isGm && (
    <Button variant={seats.length === 0 ? "primary" : undefined} icon={UserPlus} onClick={openInvite}>
      Invite players
    </Button>
  );
  return (
    <header class="top-bar">
      <Button variant="quiet" icon={Menu} label="Menu" onClick={() => openDialog(<TableMenu />)} />
      <div class="table-name">
        <h1 class="truncated">{view.name}</h1>
        <p class="truncated">
          {ruleset.name} · {recordOf(view.scenes, table.scene.value)?.name}
        </p>
      </div>
      <div class="fight">
        <TurnOrder ruleset={ruleset} view={view} onChoose={(id) => table.show(id)} />
        {!isFighting && isGm && (
          <Button variant="turn" icon={Swords} onClick={() => table.run({ type: "start" })}>
            Start the fight
          </Button>
        )}
        {!isFighting && !isGm && <p class="muted">Free play, until the GM starts the fight.</p>}
        {!isFighting && isNarrow.value && invite}
      </div>
      {isGm && <WatchLight onClick={openAttendance} />}
      {isFighting && isGm && (
        <Button variant="quiet" icon={Flag} label="Finish the fight" onClick={() => finishFight(table)}>
          {!isNarrow.value && "Finish"}
        </Button>
      )}
      {isNarrow.value ? (
        <>
          <Button variant="quiet" icon={IdCard} label="Sheet" onClick={() => openDialog(<SheetDrawer />)} />
          <Button variant="quiet" icon={ScrollText} label="Log and chat" onClick={() => openDialog(<LogDrawer />)} />
        </>
      ) : (
        <>
          {isGm && (
            <Button
              variant="quiet"
              icon={Pause}
              label="Pause the table"
              pressed={view.paused}
              onClick={() => table.run({ type: "pause", paused: !view.paused })}
            />
          )}
          <Button
            variant="quiet"
            icon={Users}
            label={online === false ? "Who is here" : `${online} online`}
            onClick={openAttendance}
          >
            {online}
          </Button>
          {invite}
        </>
      )}
    </header>
  );
}
