import "./effects.css";
import { type Footprint, overlap } from "@affray/shared/board/square";
import { centreOf } from "@affray/shared/board/walls";
import { type Outcome, outcomesOf } from "@affray/shared/ledger/outcomes";
import type { Cue } from "@affray/shared/ledger/steps";
import type { LogEntry } from "@affray/shared/protocol/log";
import { recordOf, type View } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { Caption } from "./caption.tsx";
import { widthOf } from "./crowding.ts";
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
  const shot = cues.find((cue) => cue.kind === "shot");
  const [die] = ledger[0]?.steps.flatMap((step) => (step.kind === "tested" ? step.dice : [])) ?? [];
  return (
    <g class="effects">
      {cues.map((cue, index) => (
        <CueShape key={index} cue={cue} />
      ))}
      {shot && die && (
        <g transform={`translate(${shot.from[0] + 0.5} ${shot.from[1] + 0.45}) scale(0.7)`}>
          <g class="thrown-die">
            <path d={die.sides === 6 ? "M-.32-.32h.64v.64h-.64z" : "M0-.42.37-.21v.42L0 .42-.37.21v-.42z"} />
            <Caption at={[0, 0]}>{die.face}</Caption>
          </g>
        </g>
      )}
      {risingWords(view, entry, scene).map((words) => (
        <Rising key={String(words.at)} {...words} />
      ))}
    </g>
  );
}

const criticalWord = "Critical!";

interface Line {
  text: string;
  tone?: "critical" | "mended" | undefined;
}

interface Words extends Footprint {
  lines: Line[];
  /** Nobody stands next to it, so its words may spread. */
  isAlone: boolean;
}

/** Those who share a square, such as a vehicle and its crew, share one stack of words. */
function risingWords(view: View, { cues, ledger }: LogEntry, scene: string): Words[] {
  const isMiss = cues.some((cue) => cue.kind === "shot" && cue.missed);
  const stacks = new Map<string, Words>();
  for (const [index, outcome] of [...outcomesOf(ledger).values()].entries()) {
    const subject = recordOf(view.combatants, outcome.id);
    const lines = linesFor(outcome, isMiss && index === 0);
    if (subject?.scene !== scene || lines.length === 0) continue;
    const { at } = subject;
    const below = stacks.get(String(at));
    const size = Math.max(subject.size, below?.size ?? 1);
    const around: Footprint = { at: [at[0] - 1, at[1] - 1], size: size + 2 };
    const isAlone = !Object.values(view.combatants).some(
      (other) => other.scene === scene && String(other.at) !== String(at) && overlap(other, around),
    );
    stacks.set(String(at), { at, size, isAlone, lines: [...(below?.lines ?? []), ...lines] });
  }
  return [...stacks.values()];
}

function linesFor({ dealt, apart, healed, critical, saved }: Outcome, isMissed: boolean): Line[] {
  const harms = [
    critical && criticalWord,
    dealt && `−${dealt}`,
    ...[...apart].map(([label, amount]) => amount > 0 && `−${amount} ${label}`),
  ].flatMap((text): Line[] => (text ? [{ text, tone: critical ? "critical" : undefined }] : []));
  const lines: Line[] = healed ? [...harms, { text: `+${healed}`, tone: "mended" }] : harms;
  if (lines.length > 0) return lines;
  if (saved) return [{ text: "Saved" }];
  if (dealt === 0) return [{ text: "0" }];
  return isMissed ? [{ text: "Miss" }] : [];
}

/** Of a square's 100 units: the largest type, what is left clear for neighbours and names, and the spread if alone. */
const rising = { type: 52, sides: 10, ends: 46, spread: 76 };

/** In a crowd the words keep to their own token, where they cover no name and nobody else's words. */
function Rising({ at, size, lines: all, isAlone }: Words): JSX.Element {
  // Three lines on one token are too small to read, and the colour also tells of a critical.
  const lines = isAlone || all.length <= 2 ? all : all.filter(({ text }) => text !== criticalWord);
  const side = 100 * size + (isAlone ? rising.spread : 0);
  const wanted = lines.map(({ text }) => Math.min(rising.type, (side - rising.sides) / widthOf(text)));
  const height = wanted.reduce((sum, each) => sum + each);
  const scale = Math.min(1, (side - rising.ends) / height);
  // What does not fit the token goes above it, clear of its name.
  let top = Math.min((height * scale) / 2, (100 * size - rising.ends) / 2) - height * scale;
  return (
    <g transform={`translate(${at[0] + size / 2} ${at[1] + size / 2 - 0.04}) scale(0.01)`}>
      <g class="rising">
        {lines.map(({ text, tone = "" }, index) => {
          const type = (wanted[index] ?? 0) * scale;
          top += type;
          return (
            <text key={index} class={`caption ${tone}`} y={top - type / 2} style={{ fontSize: `${type}px` }}>
              {text}
            </text>
          );
        })}
      </g>
    </g>
  );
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
