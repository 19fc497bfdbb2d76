import { limits } from "@affray/shared/limits";
import { isRefusal } from "@affray/shared/refusal";
import { effect, signal } from "@preact/signals";
import { Eye, EyeOff, SendHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { tabMemory } from "../../design/storage.ts";
import { toast } from "../../design/toasts.tsx";
import { useTable } from "../table.ts";
import { parseChatLine } from "./chat-line.ts";

// These outlive the drawer that the box is in on a phone, and the draft outlives a reload.
const storageKey = `affray:draft:${location.pathname}`;
const draft = signal(tabMemory.get(storageKey) ?? "");
const isPrivate = signal(false);
/** A seat, or nothing for the GM. */
const confidant = signal("");
effect(() => tabMemory.set(storageKey, draft.value));

export function ChatBox(): JSX.Element {
  const table = useTable();
  const [fault, setFault] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const { member } = table;
  const seats = table.attendance.value.seats.filter(({ seat }) => member.role !== "player" || seat !== member.seat);
  const hearer = isPrivate.value ? seats.find(({ seat }) => seat === confidant.value) : undefined;
  const to = hearer?.seat;
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const line = draft.value;
    if (line.trim() === "") return;
    const command = parseChatLine(line, { secret: isPrivate.value, to }, seats);
    draft.value = "";
    const answer = isRefusal(command) ? command : await table.send(command);
    setFault(isRefusal(answer) ? answer.error.message : undefined);
    if (!isRefusal(answer)) return;
    draft.value = `${line} ${draft.value}`.trim();
    if (!form.current) toast(answer.error.message);
  }
  const toGm = table.isGm ? "Only you see it" : "Only the GM sees it";
  const secretly = hearer ? `Whisper to ${hearer.name}` : toGm;
  const isOverheard = !table.isGm && (hearer || /^\s*\/tell\b/i.test(draft.value));
  return (
    <form ref={form} class="chat-box" onSubmit={submit}>
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
      {isPrivate.value && seats.length > 0 && (
        <select
          class="input"
          aria-label="Whisper to"
          value={to ?? ""}
          onChange={({ currentTarget }) => (confidant.value = currentTarget.value)}
        >
          <option value="">{table.isGm ? "Only for you" : "To the GM"}</option>
          {seats.map(({ seat, name }) => (
            <option key={seat} value={seat}>
              To {name}
            </option>
          ))}
        </select>
      )}
      {isOverheard && <p class="muted">The GM can read whispers too.</p>}
      <Button
        variant="quiet"
        icon={isPrivate.value ? EyeOff : Eye}
        label={table.isGm ? "Roll and write in secret" : "Whisper"}
        pressed={isPrivate.value}
        onClick={() => (isPrivate.value = !isPrivate.value)}
      />
      <input
        class="input"
        aria-label="Chat"
        placeholder={isPrivate.value ? secretly : "Chat, or /roll 2d6+3"}
        autocomplete="off"
        maxLength={limits.chatLength}
        value={draft.value}
        onInput={({ currentTarget }) => (draft.value = currentTarget.value)}
      />
      <Button variant="quiet" icon={SendHorizontal} label="Send" submit />
    </form>
  );
}
