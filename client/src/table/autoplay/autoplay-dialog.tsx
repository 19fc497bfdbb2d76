import { suggestTurn } from "@affray/shared/autoplay/suggestion";
import { recordOf } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import { FastForward, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { closeDialog, Dialog } from "../../design/dialog.tsx";
import { Checkbox } from "../../design/fields.tsx";
import { toast } from "../../design/toasts.tsx";
import { useTable } from "../table.ts";
import { autopilot, isGmsTurn } from "./autopilot-mode.ts";

/** The turn that the table would play, and the ways to let it. */
export function AutoplayDialog(): JSX.Element {
  const table = useTable();
  const knowledge = table.knowledge.value;
  const { turn, combatants } = knowledge.view;
  const current = recordOf(combatants, turn);
  const actor = current && table.controls(current) ? turn : null;
  const plan = useMemo(() => (actor === null ? undefined : suggestTurn(knowledge, actor)), [knowledge, actor]);
  const whyNot = plan ? (isRefusal(plan) ? plan.error.message : undefined) : "It is not your turn.";

  function play(mode?: typeof autopilot.value): void {
    closeDialog();
    void table.connection.send({ type: "autoplay", actor: actor ?? "" }).then((answer) => {
      if (isRefusal(answer)) toast(answer.error.message);
      else if (mode && autopilot.value === "off") autopilot.value = mode;
    });
  }
  function keepPlaying(isOn: boolean): void {
    autopilot.value = isOn ? "always" : "off";
    if (isOn) closeDialog();
  }

  return (
    <Dialog title="Autoplay">
      {Array.isArray(plan) ? (
        <section class="stack" aria-label="Suggested turn">
          <h3 class="eyebrow">Suggested for {current?.name}</h3>
          <ol>
            {plan.map(({ text }, index) => (
              <li key={index}>{`${index + 1}. ${text}`}</li>
            ))}
          </ol>
          <p class="muted">The dice may change what follows the first step. One Undo takes the turn back.</p>
        </section>
      ) : (
        <p class="muted">{whyNot}</p>
      )}
      <Button variant="primary" icon={Play} whyNot={whyNot} onClick={() => play()}>
        Play this turn
      </Button>
      {table.isGm && isGmsTurn(knowledge.view) && (
        <Button icon={FastForward} whyNot={whyNot} onClick={() => play("untilPlayer")}>
          Play up to the next player's turn
        </Button>
      )}
      {table.isGm && (
        <Checkbox
          label="Keep playing the GM's turns"
          hint="Their reactions too, for as long as this browser tab is open. The party's turns are left to people."
          value={autopilot.value === "always"}
          onChange={keepPlaying}
        />
      )}
    </Dialog>
  );
}
