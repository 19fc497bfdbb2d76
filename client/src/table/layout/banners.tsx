import { recordOf } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import { Dices, Hand, type LucideIcon, Map as MapIcon, Pause, WifiOff } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { formatRolls } from "../forms/real-dice.tsx";
import { useTable } from "../table.ts";

interface BannerProps {
  icon: LucideIcon;
  text: ComponentChildren;
  children?: ComponentChildren;
}

function Banner({ icon: Icon, text, children }: BannerProps): JSX.Element {
  return (
    <div class="banner">
      <Icon />
      <p class="grow">{text}</p>
      {children}
    </div>
  );
}

/** Whatever is out of the ordinary, over the top of the board. */
export function Banners(): JSX.Element {
  const table = useTable();
  const { isGm, realDice, attendance } = table;
  const waiting = table.unanswered.value > 0 ? plural(table.unanswered.value, "command") : "what you do now";
  const { paused, requests, scene, scenes } = table.view.value;
  return (
    <div class="banners" role="status">
      {table.status.value === "reconnecting" && (
        <Banner icon={WifiOff} text={`Connection lost. Reconnecting; ${waiting} will be sent when it is back.`} />
      )}
      {paused && (
        <Banner icon={Pause} text="The table is paused.">
          {isGm && <Button onClick={() => table.run({ type: "pause", paused: false })}>Resume</Button>}
        </Banner>
      )}
      {table.scene.value !== scene && (
        <Banner icon={MapIcon} text={`Only you see this scene. The players are in ${recordOf(scenes, scene)?.name}.`}>
          <Button onClick={() => table.lookAt(undefined)}>Go back</Button>
        </Banner>
      )}
      {realDice.value && (
        <Banner icon={Dices} text={`Your next roll uses real dice: ${formatRolls(realDice.value)}.`}>
          <Button onClick={() => (realDice.value = undefined)}>Clear</Button>
        </Banner>
      )}
      {Object.entries(requests).map(([request, { seat, text, reason }]) => {
        const asker = attendance.value.seats.find((each) => each.seat === seat)?.name ?? "A player";
        const words = (
          <span class="explained">
            <strong>
              {isGm ? `${asker} asks` : "Waiting for the GM"}. {text}
            </strong>
            <span class="muted">{reason}</span>
          </span>
        );
        return (
          <Banner key={request} icon={Hand} text={words}>
            {isGm && (
              <Button variant="primary" onClick={() => table.run({ type: "allow", request })}>
                Allow
              </Button>
            )}
            <Button onClick={() => table.run({ type: "deny", request })}>{isGm ? "Deny" : "Withdraw"}</Button>
          </Banner>
        );
      })}
    </div>
  );
}
