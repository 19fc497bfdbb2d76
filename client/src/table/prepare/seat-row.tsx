import type { Attendance } from "@affray/shared/protocol/calls";
import { isHelper } from "@affray/shared/protocol/helper-seats";
import type { CombatantView } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import { KeyRound, UserMinus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { SecretLink } from "../../design/secret-link.tsx";
import { concealmentOf } from "../combatants/concealment.ts";
import { Presence } from "../layout/people.tsx";
import { useTable } from "../table.ts";
import { confirmFirst } from "./confirmation.tsx";
import { OutcomeLine } from "./outcome.tsx";
import { Picker } from "./picker.tsx";

type Listed = [id: string, combatant: CombatantView];

export function SeatRow({ seat, name, online }: Attendance["seats"][number]): JSX.Element {
  const table = useTable();
  const [link, setLink] = useState<string>();
  const [fault, setFault] = useState<Refusal>();
  const combatants = Object.entries(table.view.value.combatants);
  const others = combatants
    .filter(([, { controller }]) => controller !== seat)
    .sort(([, a], [, b]) => Number(b.playable === true) - Number(a.playable === true));

  async function assign([target, { scene }]: Listed, controller: string | null): Promise<void> {
    // The character may be on another scene than the one in this window.
    const answer = await table.send({ type: "assign", target, controller, scene });
    setFault(isRefusal(answer) ? answer : undefined);
  }
  function give(listed: Listed): void {
    const [, combatant] = listed;
    const concealment = concealmentOf(table.view.value, combatant);
    if (!concealment) return void assign(listed, seat);
    confirmFirst({
      title: `Give ${combatant.name} to ${name}?`,
      consequence: `${combatant.name} is ${concealment}. ${name} will learn of it, and will read its whole sheet.`,
      action: "Give it",
      onConfirm: () => assign(listed, seat),
    });
  }
  const replaceLink = (): void =>
    confirmFirst({
      title: `Give ${name} a new link?`,
      consequence: "Their old link stops working at once. Send them the new one; they keep their seat and characters.",
      action: "Make a new link",
      async onConfirm() {
        const answer = await table.api.replaceSeatLink(seat);
        if (!isRefusal(answer)) setLink(answer.link);
        return answer;
      },
    });
  const remove = (): void =>
    confirmFirst({
      title: `Remove ${name}'s seat?`,
      consequence:
        "Their link stops working, and their characters go back to you. To keep them out, replace the invite link too.",
      action: "Remove the seat",
      onConfirm: () => table.api.removeSeat(seat),
    });

  return (
    <li aria-label={name}>
      <div class="grow">
        <p class="truncated">
          <strong>{name}</strong>
          {isHelper(seat) && <span class="muted"> · helper</span>}
        </p>
        <Presence online={online} />
      </div>
      <Button variant="quiet" icon={KeyRound} label={`New link for ${name}`} onClick={replaceLink}>
        New link
      </Button>
      <Button variant="quiet" icon={UserMinus} label={`Remove ${name}'s seat`} onClick={remove} />
      <div class="row prepare-below">
        {combatants
          .filter(([, { controller }]) => controller === seat)
          .map(([id, each]) => (
            <Button key={id} label={`Take ${each.name} back`} onClick={() => assign([id, each], null)}>
              {each.name}
              <X />
            </Button>
          ))}
        <Picker
          label={`Give ${name} a character`}
          names={others.map(([, each]) =>
            [each.name, concealmentOf(table.view.value, each)].filter(Boolean).join(" · "),
          )}
          onChoose={(index) => others[index] && give(others[index])}
        />
        {fault && <OutcomeLine outcome={fault} />}
      </div>
      {link && (
        <div class="prepare-below">
          <SecretLink label={`Link for ${name}`} link={link} isForPhones hint="It is shown only now." />
        </div>
      )}
    </li>
  );
}
