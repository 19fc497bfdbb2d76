import "./effects.css";
import { centreOf } from "@affray/shared/board/walls";
import { type Outcome, outcomesOf } from "@affray/shared/ledger/outcomes";
import type { Cue } from "@affray/shared/ledger/steps";
import type { LogEntry } from "@affray/shared/protocol/log";
import { recordOf, type View } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { Caption } from "./caption.tsx";
import { trailPath } from "./outlines.ts";

/** As long as the longest animation in effects.css. */
export const effectMs = 2_200;

/** Plays an entry once, over the board's layers. */
export function Effects({
  view,
  entry,
  scene = view.scene,
}: {
  view: View;
  entry: LogEntry;
  scene?: string;
}): JSX.Element {
  const { cues, ledger } = entry;
  const isMiss = cues.some((cue) => cue.kind === "shot" && cue.missed);
  const shot = cues.find((cue) => cue.kind === "shot");
  const [die] = ledger[0]?.steps.flatMap((step) => (step.kind === "tested" ? step.dice : [])) ?? [];
  return (
    <g class="effects">
      {cues.map((cue, index) => (
        <CueShape key={index} cue={cue} />
      ))}
      {shot && die && (
        <g transform={`translate(${shot.from[0] + 0.5} ${shot.from[1] - 0.4})`}>
          <g class="thrown-die">
            <path d={die.sides === 6 ? "M-.32-.32h.64v.64h-.64z" : "M0-.42.37-.21v.42L0 .42-.37.21v-.42z"} />
            <Caption at={[0, 0]}>{die.face}</Caption>
          </g>
        </g>
      )}
      {[...outcomesOf(ledger).values()].map((outcome, index) => {
        const subject = recordOf(view.combatants, outcome.id);
        const words = wordsFor(outcome) ?? (isMiss && index === 0 ? "Miss" : undefined);
        if (subject?.scene !== scene || !words) return null;
        return (
          <g key={outcome.id} class="rising">
            <Caption at={[subject.at[0] + subject.size / 2, subject.at[1]]} class={outcome.healed ? "mended" : ""}>
              {words}
            </Caption>
          </g>
        );
      })}
    </g>
  );
}

function wordsFor({ dealt, apart, healed, critical, saved }: Outcome): string | undefined {
  const amounts = [
    critical && "Critical!",
    dealt && `−${dealt}`,
    ...[...apart].map(([label, amount]) => amount > 0 && `−${amount} ${label}`),
    healed && `+${healed}`,
  ].filter(Boolean);
  if (amounts.length > 0) return amounts.join(" ");
  if (saved) return "Saved";
  return dealt === 0 ? "0" : undefined;
}

function CueShape({ cue }: { cue: Cue }): JSX.Element {
  if (cue.kind === "path") return <path class="trail" d={trailPath(cue.squares)} />;
  if (cue.kind === "shot") {
    return <path class={cue.missed ? "shot missed" : "shot"} d={trailPath([cue.from, cue.to])} pathLength={1} />;
  }
  const { shape, at, towards = at } = cue;
  const reach = cue.radius + 0.5;
  const halfAngle = ((cue.degrees ?? 90) * Math.PI) / 360;
  const [along, aside] = [reach * Math.cos(halfAngle), reach * Math.sin(halfAngle)];
  const outlines = {
    burst: `M${reach} 0A${reach} ${reach} 0 1 0 ${reach} 0.001z`,
    cone: `M0 0L${along} ${-aside}A${reach} ${reach} 0 0 1 ${along} ${aside}z`,
    line: `M0-.4H${reach}v.8H0z`,
  };
  const degrees = (Math.atan2(towards[1] - at[1], towards[0] - at[0]) * 180) / Math.PI;
  return (
    <g transform={`translate(${centreOf(at)}) rotate(${degrees})`}>
      <path class="blast" d={outlines[shape]} />
    </g>
  );
}
