import "./reactions.css";
import { type Ability, answerSchema } from "@affray/shared/protocol/abilities";
import { capitalised } from "@affray/shared/wording";
import type { JSX } from "preact";
import { useAsked } from "../../design/boxes.tsx";
import { Button } from "../../design/button.tsx";
import { type Seen, useTable } from "../table.ts";

/** Whether a reaction asks first, for whoever plays its owner. */
export function AnswerSwitch({ actor, ability }: { actor: Seen; ability: Ability }): JSX.Element | null {
  const table = useTable();
  const [shown, choose] = useAsked(ability.answer ?? "ask", (answer) =>
    table.run({ type: "answer", actor: actor.id, ability: ability.id, answer }),
  );
  if (!table.controls(actor)) return null;
  return (
    <fieldset class="answer-switch" aria-label={`Use ${ability.name}`}>
      {answerSchema.options.map((answer) => (
        <Button key={answer} pressed={answer === shown} onClick={() => choose(answer)}>
          {capitalised(answer)}
        </Button>
      ))}
      {actor.reacted && <span class="tag">Reaction used</span>}
    </fieldset>
  );
}
