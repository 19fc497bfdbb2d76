import type { Ruleset } from "@affray/shared/engine/ruleset";
import { formatCondition } from "@affray/shared/mechanics/ability-wording";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { View } from "@affray/shared/protocol/view";
import { isCritical } from "@affray/shared/recap/recap";
import type { Moment } from "@affray/shared/recap/timeline";
import { capitalised } from "@affray/shared/wording";
import type { JSX } from "preact";
import { BoardLayers } from "../table/board/board-layers.tsx";
import { Effects } from "../table/board/effects.tsx";
import { barsOf, MiniBars } from "../table/combatants/bars.tsx";
import { allegiancesOf, bandWords, iconOf, isPartyMember } from "../table/combatants/looks.ts";
import { Portrait } from "../table/combatants/portrait.tsx";
import { DiceFaces } from "../table/log/ledger.tsx";
import { rollsIn } from "../table/log/rolls.ts";
import { closeUp, shotOf } from "./framing.ts";

const mostRolls = 4;

export function BoardPanel({
  action,
  ...layers
}: Moment & { ruleset: Ruleset; action: LogEntry | undefined }): JSX.Element {
  const { centre, zoom } = shotOf(layers.view, action);
  const { width, height } = closeUp;
  return (
    <svg
      class="overlay-panel overlay-board"
      viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      role="img"
      aria-label="Board"
    >
      <g
        class="overlay-camera"
        style={{ "--zoom": zoom, transform: `scale(${zoom}) translate(${-centre[0]}px, ${-centre[1]}px)` }}
      >
        <BoardLayers {...layers} />
        {action && <Effects key={action.seq} view={layers.view} entry={action} />}
      </g>
    </svg>
  );
}

export function PartyPanel({ ruleset, view }: { ruleset: Ruleset; view: View }): JSX.Element {
  const allegianceOf = allegiancesOf(view);
  const party = Object.entries(view.combatants).filter(([, combatant]) => isPartyMember(combatant));
  return (
    <ul class="overlay-party" aria-label="Party">
      {party.map(([id, combatant]) => {
        const { name, status, band, conditions } = combatant;
        const numbers = barsOf(ruleset, combatant).map(({ value, max }) => `${value}/${max}`);
        return (
          <li key={id} class="overlay-panel" aria-current={id === view.turn ? "step" : undefined}>
            <Portrait combatant={combatant} allegiance={allegianceOf(combatant)} />
            <div class="overlay-name">
              <strong class="grow truncated">{name}</strong>
              {status !== "up" && <b class="overlay-alarm">{capitalised(status)}</b>}
            </div>
            <MiniBars ruleset={ruleset} combatant={combatant} />
            <p>
              <span class="overlay-numbers">{numbers.join(" · ") || (status === "up" && bandWords[band])}</span>
              {Object.entries(conditions)
                .slice(0, 3)
                .map(([key, condition]) => {
                  const Icon = iconOf(condition);
                  return (
                    <span key={key} class="overlay-condition" role="img" aria-label={formatCondition(condition)}>
                      <Icon />
                      {(condition.value ?? 1) > 1 && condition.value}
                    </span>
                  );
                })}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

export function RollPanel({ entry: { text, ledger } }: { entry: LogEntry }): JSX.Element {
  const rolls = rollsIn(ledger);
  const isAboutMany = rolls.some(({ who }) => who !== rolls[0]?.who);
  return (
    <section class="overlay-panel overlay-roll" aria-label="Latest roll">
      <p>{text}</p>
      <ol>
        {rolls.slice(0, mostRolls).map((roll, index) => (
          <li key={index}>
            <span class="grow truncated">{[isAboutMany && roll.who, roll.label].filter(Boolean).join(": ")}</span>
            <DiceFaces dice={roll.dice} />
            <b class={isCritical(roll) ? "overlay-alarm truncated" : "truncated"}>
              {roll.kind === "tested" ? capitalised(roll.outcome) : roll.total}
            </b>
          </li>
        ))}
      </ol>
    </section>
  );
}
