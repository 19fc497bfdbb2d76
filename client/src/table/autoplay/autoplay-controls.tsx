import { recordOf } from "@affray/shared/protocol/view";
import { Bot, Flag } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { Banner } from "../layout/banner.tsx";
import { finishFight } from "../layout/finish-fight.ts";
import { useTable } from "../table.ts";
import { runAutopilot, survivorsOf } from "./autopilot.ts";
import { autopilot, isGmsTurn } from "./autopilot-mode.ts";
import { openAutoplay } from "./open-autoplay.tsx";

/** Beside End turn. */
export function AutoplayButton(): JSX.Element | null {
  if (useTable().view.value.round === 0) return null;
  return <Button icon={Bot} label="Autoplay" pressed={autopilot.value !== "off"} onClick={() => openAutoplay()} />;
}

/** Runs the GM's autopilot, and says what it is doing, or that the fight is decided. */
export function AutoplayBanner(): JSX.Element {
  const table = useTable();
  useEffect(() => runAutopilot(table), [table]);
  const view = table.view.value;
  const survivors = survivorsOf(view);
  const isPlaying = !survivors && autopilot.value !== "off" && isGmsTurn(view) && !view.paused;
  return (
    <div role="status">
      {survivors && (
        <Banner icon={Flag} text={survivors[0] ? `One side is left: ${survivors[0]}.` : "Nobody is left standing."}>
          <Button variant="primary" onClick={() => finishFight(table)}>
            Finish
          </Button>
        </Banner>
      )}
      {isPlaying && (
        <Banner icon={Bot} text={`The table is playing ${recordOf(view.combatants, view.turn)?.name}.`}>
          <Button onClick={() => (autopilot.value = "off")}>Stop</Button>
        </Banner>
      )}
    </div>
  );
}
