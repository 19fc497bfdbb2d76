import "./actions.css";
import { formatCondition } from "@affray/shared/mechanics/ability-wording";
import { type TurnPreview, turnOf } from "@affray/shared/preview/rehearsal";
import { recordOf } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import { Ellipsis } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import { barsOf } from "../combatants/bars.tsx";
import { CharacterPicker, freeCharacters } from "../combatants/character-picker.tsx";
import { allegiancesOf } from "../combatants/looks.ts";
import { Portrait } from "../combatants/portrait.tsx";
import { useGmModule } from "../layout/gm-module.ts";
import { openMoreActions } from "../layout/late-dialogs.tsx";
import { isNarrow } from "../layout/narrow-screen.ts";
import { mayMakeCharacter, openEditor } from "../sheet/own-character.tsx";
import { type Seen, useTable } from "../table.ts";
import { ActionList } from "./action-list.tsx";
import { useFreshness } from "./freshness.ts";

export function ActionBar(): JSX.Element {
  const table = useTable();
  const gm = useGmModule();
  const [actor, knowledge] = [table.actor.value, table.knowledge.value];
  const turn = useMemo(() => actor && turnOf(knowledge, actor.id), [knowledge, actor]);
  return (
    <section class={table.myTurn.value ? "action-bar my-turn" : "action-bar"} aria-label="Actions">
      {actor && turn ? <Budget actor={actor} turn={turn} /> : <NoActor />}
      {actor && isNarrow.value && <Pools actor={actor} />}
      {actor && turn && <ActionList actor={actor} turn={turn} />}
      <div class="turn-buttons">
        {actor && <Button icon={Ellipsis} label="More actions" onClick={() => openMoreActions(actor)} />}
        {gm && <gm.AutoplayButton />}
        <EndTurn />
      </div>
    </section>
  );
}

function NoActor(): JSX.Element {
  const table = useTable();
  if (!table.isGm && Object.values(table.view.value.requests).some(({ arrival }) => arrival))
    return <p class="actor muted">Your character is ready. The GM will put it on the board.</p>;
  if (table.member.role === "player" && freeCharacters(table).length > 0) {
    return (
      <Button variant="primary" class="actor" onClick={() => openDialog(<CharacterPicker />)}>
        Choose a character
      </Button>
    );
  }
  if (mayMakeCharacter(table)) {
    return (
      <>
        <Button variant="primary" class="actor" onClick={() => openEditor()}>
          Make your own character
        </Button>
        <p class="muted">Or wait for the GM to give you one.</p>
      </>
    );
  }
  const advice = {
    gm:
      table.combatants.value.length > 0
        ? "Select one combatant to act with it, or drag it to move it."
        : "The board is empty. Add a combatant with the tools at its edge.",
    player: "You have no character here yet. The GM can give you one.",
    spectator: "You are watching.",
  };
  return <p class="actor muted">{advice[table.member.role]}</p>;
}

function Budget({ actor, turn }: { actor: Seen; turn: TurnPreview }): JSX.Element {
  const { view, myTurn } = useTable();
  const { actions, actionsLeft, refusal } = turn;
  const isTheirTurn = view.value.turn === actor.id;
  const fallen = actor.status === "up" ? undefined : `${actor.name} is ${actor.status}.`;
  return (
    <div class="actor">
      <Portrait combatant={actor} allegiance={allegiancesOf(view.value)(actor)} />
      <p>
        {isTheirTurn && <span class="eyebrow">{myTurn.value ? "Your turn" : "Their turn"}</span>}
        <strong class="truncated">{actor.name}</strong>
        <span class="muted">
          {isTheirTurn && !refusal && (
            <span class="action-pips" aria-hidden="true">
              {Array.from({ length: actions }, (_, index) => (
                <i key={index} class={index < actionsLeft ? "" : "spent"} />
              ))}
            </span>
          )}
          {(refusal && (fallen ?? refusal.error.message)) ??
            (isTheirTurn ? `${plural(actionsLeft, "action")} left` : "Free play")}
        </span>
      </p>
    </div>
  );
}

/** On a phone the sheet is a drawer, and these are the numbers that a player looks at most. */
function Pools({ actor }: { actor: Seen }): JSX.Element {
  const { ruleset } = useTable();
  return (
    <p class="actor-pools">
      {barsOf(ruleset, actor).map(({ id, label, value, max }) => (
        <span key={id}>
          {label} <strong>{`${value}/${max}`}</strong>
        </span>
      ))}
      {/* The newest come first, since the end of the line may be cut off. */}
      <span class="truncated">{Object.values(actor.conditions).map(formatCondition).reverse().join(", ")}</span>
    </p>
  );
}

function EndTurn(): JSX.Element | null {
  const table = useTable();
  const { round, turn, combatants, waitingFor } = table.view.value;
  // The next turn may be this member's to end as well, and a double click would skip it.
  const isFresh = useFreshness(`${round} ${turn}`, 400);
  if (round === 0 || table.member.role === "spectator") return null;
  const current = recordOf(combatants, turn);
  const mayEnd = table.isGm || table.myTurn.value !== undefined;
  const whyWait = waitingFor === undefined ? undefined : "The table is waiting for a reaction.";
  const isAnothers = mayEnd && current && turn !== table.actor.value?.id;
  return (
    <Button
      variant={table.myTurn.value ? "turn" : undefined}
      class="end-turn"
      whyNot={mayEnd ? (isFresh ? "That turn has only just begun." : whyWait) : "It is not your turn."}
      onClick={() => table.run({ type: "endTurn", actor: turn ?? undefined })}
    >
      <span class="truncated">{isAnothers ? `End ${current.name}'s turn` : "End turn"}</span>
    </Button>
  );
}
