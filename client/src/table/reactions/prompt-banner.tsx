import "./reactions.css";
import { type PromptView, recordOf } from "@affray/shared/protocol/view";
import { Hourglass, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { useFreshness } from "../actions/freshness.ts";
import { isAnsweredFor } from "../autoplay/autopilot-mode.ts";
import { Banner } from "../layout/banner.tsx";
import { useTable } from "../table.ts";

/** The question for whoever may answer it, and for the others whom they wait for. */
export function PromptBanner(): JSX.Element | null {
  const view = useTable().view.value;
  const { prompts, waitingFor, combatants } = view;
  const [id, prompt] = Object.entries(prompts)[0] ?? [];
  if (id && prompt && !isAnsweredFor(view, prompt.actor)) return <Question id={id} prompt={prompt} />;
  const asked = recordOf(combatants, waitingFor);
  return asked ? <Banner icon={Hourglass} text={`Waiting for ${asked.name} to react.`} /> : null;
}

function Question({ id, prompt: { actor, ability, text } }: { id: string; prompt: PromptView }): JSX.Element {
  const table = useTable();
  const asked = recordOf(table.view.value.combatants, actor);
  const player = table.isGm && table.attendance.value.seats.find(({ seat }) => seat === asked?.controller);
  // The next question may come up under the same finger.
  const isBusy = useFreshness(id, 400) || table.unanswered.value > 0;
  const respond = (use: boolean) => () => table.run({ type: "respond", actor, use, prompt: id });
  return (
    <section class="card banner prompt" aria-label="Reaction">
      <Zap />
      <p class="grow" role="alert">
        <span class="eyebrow">
          {player ? `Waiting for ${player.name}, or answer for them` : `${asked?.name} may react`}
        </span>
        <strong>{text}</strong>
      </p>
      <div class="prompt-answers">
        <Button variant={player ? undefined : "turn"} disabled={isBusy} onClick={respond(true)}>
          <span class="truncated">Use {asked?.abilities?.find((each) => each.id === ability)?.name}</span>
        </Button>
        <Button disabled={isBusy} onClick={respond(false)}>
          Let it pass
        </Button>
      </div>
    </section>
  );
}
