import { plural } from "@affray/shared/wording";
import { Eye, EyeOff } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { type Table, useTable } from "../table.ts";

function isWatched({ attendance, scene, view }: Table): boolean {
  return attendance.value.watched && scene.value === view.value.scene;
}

/** Tells the GM, at all times, whether what they do on this board is being seen. */
export function WatchLight({ onClick }: { onClick(): void }): JSX.Element {
  const isOn = isWatched(useTable());
  return (
    <Button
      variant="quiet"
      class={isOn ? "watch-light on" : "watch-light"}
      icon={isOn ? Eye : EyeOff}
      label={isOn ? "Watched: others see this board now" : "Unwatched: nobody else sees this board now"}
      onClick={onClick}
    >
      {isOn ? "Watched" : "Unwatched"}
    </Button>
  );
}

function meaningFor(table: Table): string {
  const { scene, round } = table.view.value;
  if (table.scene.value !== scene) return "Only you see this scene, until you bring the party to it.";
  if (isWatched(table)) {
    return "This board is watched, or was in the last half minute. Whatever is not hidden or under fog is seen as you do it, and stays in the players' log.";
  }
  if (round > 0) return "Nobody is watching, but a fight stays in the players' log for them to read later.";
  return "Nobody is watching. Prepare in any order: the players will find the board as you leave it, and not the steps. Chat and open rolls stay in their log.";
}

/** What the light means just now. */
export function WatchNote(): JSX.Element {
  const table = useTable();
  const { spectators } = table.attendance.value;
  return (
    <div class="note stack">
      <p>{meaningFor(table)}</p>
      {spectators > 0 && <p>The spectator link is open on {plural(spectators, "screen")}, counting overlays.</p>}
    </div>
  );
}
