import type { Ruleset } from "@affray/shared/engine/ruleset";
import { type CombatantView, recordOf, type View } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { memo } from "../../design/memo.ts";
import { MiniBars } from "./bars.tsx";
import { allegiancesOf, countdownOf } from "./looks.ts";
import { Portrait } from "./portrait.tsx";

interface OrderProps {
  ruleset: Ruleset;
  view: View;
  /** With this, each place in the order is a button. */
  onChoose?(id: string): void;
}

export function TurnOrder({ ruleset, view, onChoose }: OrderProps): JSX.Element | null {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    if (view.turn)
      list.current?.querySelector("[aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [view.turn]);
  if (view.round === 0) return null;
  const allegianceOf = allegiancesOf(view);
  return (
    <div class="turn-order">
      <p class="round">
        <span class="eyebrow">Round</span> <strong>{view.round}</strong>
      </p>
      <ol ref={list} aria-label="Turn order">
        {view.order.map((id) => {
          const combatant = recordOf(view.combatants, id);
          if (!combatant) return null;
          const slot = <Slot ruleset={ruleset} combatant={combatant} allegiance={allegianceOf(combatant)} />;
          return (
            <li key={id} aria-current={id === view.turn ? "step" : undefined}>
              {onChoose ? (
                <button type="button" class="slot" onClick={() => onChoose(id)}>
                  {slot}
                </button>
              ) : (
                <span class="slot">{slot}</span>
              )}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

const Slot = memo((props: { ruleset: Ruleset; combatant: CombatantView; allegiance: number }) => {
  const { ruleset, combatant, allegiance } = props;
  const countdown = countdownOf(combatant);
  return (
    <>
      <Portrait combatant={combatant} allegiance={allegiance} />
      <span class="slot-text">
        <span class="truncated">{combatant.name}</span>
        {combatant.status === "up" ? (
          <MiniBars ruleset={ruleset} combatant={combatant} />
        ) : (
          <small class="truncated">{countdown ? `${countdown.label} ${countdown.rounds}` : combatant.status}</small>
        )}
      </span>
    </>
  );
});
