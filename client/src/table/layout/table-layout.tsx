import "./layout.css";
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Dialogs, isDialogOpen, openDialog } from "../../design/dialog.tsx";
import { Toasts } from "../../design/toasts.tsx";
import { ActionBar } from "../actions/action-bar.tsx";
import { Board } from "../board/board.tsx";
import { CharacterPicker, freeCharacters } from "../combatants/character-picker.tsx";
import { DamageColours } from "../log/typed-text.tsx";
import { PromptBanner } from "../reactions/prompt-banner.tsx";
import { useTable } from "../table.ts";
import { Banners } from "./banners.tsx";
import { useGmModule } from "./gm-module.ts";
import { isNarrow } from "./narrow-screen.ts";
import { listenForShortcuts } from "./shortcuts.tsx";
import { LatestEntry, SidePanel } from "./side-panels.tsx";
import { ToolRail } from "./tool-rail.tsx";
import { TopBar } from "./top-bar.tsx";
import { Trouble } from "./trouble.tsx";

const mostAnnounced = 5;

export function TableLayout(): JSX.Element {
  const table = useTable();
  const gm = useGmModule();
  useEffect(() => {
    const needsCharacter = table.member.role === "player" && !table.actor.value;
    if (needsCharacter && freeCharacters(table).length > 0) openDialog(<CharacterPicker />);
    return listenForShortcuts(table);
  }, [table]);
  return (
    <DamageColours ruleset={table.ruleset} settings={table.settings.value}>
      <div class="table">
        <TopBar />
        <main class="stage">
          <Board />
          <ToolRail />
          <div class="banners">
            <Banners />
            {gm && <gm.TunnelBanner />}
            {gm && <gm.AutoplayBanner />}
            {!isDialogOpen.value && <Notices />}
          </div>
          {gm && <gm.FirstSteps />}
          <TurnCall />
          {isNarrow.value && <LatestEntry />}
        </main>
        <HintBar />
        <ActionBar />
        {!isNarrow.value && <SidePanel />}
        <Announcer />
        <Dialogs notices={<Notices />} />
      </div>
    </DamageColours>
  );
}

function Notices(): JSX.Element {
  const gm = useGmModule();
  return (
    <>
      <div role="status">
        <Trouble />
        <PromptBanner />
        {gm && <gm.ReturnBanners />}
      </div>
      <Toasts />
    </>
  );
}

function HintBar(): JSX.Element | null {
  const { tool } = useTable();
  const Hint = tool.value?.Hint;
  if (!Hint) return null;
  return (
    <section class="card hint-bar" aria-label="Tool">
      <Hint />
      <Button variant="quiet" icon={X} label="Put the tool away" onClick={() => (tool.value = undefined)} />
    </section>
  );
}

/** Frames a player's board for as long as it is their turn. */
function TurnCall(): JSX.Element | null {
  const { myTurn, view, isGm } = useTable();
  if (isGm || !myTurn.value) return null;
  return (
    <div key={`${view.value.round} ${view.value.turn}`} class="turn-call" role="alert">
      <strong>Your turn, {myTurn.value.name}</strong>
    </div>
  );
}

/** The log's live region. It is apart from the log itself, so that paging back says nothing and a shut drawer does. */
function Announcer(): JSX.Element {
  const { connection } = useTable();
  const lines = useSignal<readonly JSX.Element[]>([]);
  useEffect(
    () =>
      connection.on("entry", ({ seq, type, by, text }) => {
        const role = by?.seat && (type === "chat" || type === "roll") ? "Player " : "";
        const line = <p key={seq}>{role + (type === "chat" ? `${by?.name} says: ${text}` : text)}</p>;
        lines.value = [...lines.value, line].slice(-mostAnnounced);
      }),
    [connection],
  );
  return (
    <div class="unseen" role="log" aria-label="New entries" aria-live="polite">
      {lines.value}
    </div>
  );
}
