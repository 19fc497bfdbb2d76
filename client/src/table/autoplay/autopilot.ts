import { type CombatantView, recordOf, type View } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import { computed, effect, signal } from "@preact/signals";
import { tabMemory } from "../../design/storage.ts";
import { toast } from "../../design/toasts.tsx";
import { autoplayKey } from "../../home/known-tables.ts";
import { isPartyMember } from "../combatants/looks.ts";
import type { Table } from "../table.ts";
import { autopilot, isAnsweredFor, isGmsTurn } from "./autopilot-mode.ts";

/** Time to take in the turn before. */
const turnMs = 1_800;
const downedMs = 700;

/** The sides that still stand in the running fight, once it has had more than one and is down to one or none. */
export function survivorsOf({ combatants, round, order }: View): string[] | undefined {
  const sidesOf = (some: CombatantView[]): string[] => [
    ...new Set(some.map((each) => each.side || (isPartyMember(each) ? "Players" : "Foes"))),
  ];
  const present = order.flatMap((id) => recordOf(combatants, id) ?? []);
  const standing = sidesOf(present.filter(({ status }) => status === "up"));
  return round > 0 && standing.length < 2 && sidesOf(present).length > 1 ? standing : undefined;
}

/** What this window should do with the present turn, unasked. */
function dutyIn(view: View): "autoplay" | "endTurn" | undefined {
  if (!isGmsTurn(view) || view.paused || view.waitingFor !== undefined) return undefined;
  if (recordOf(view.combatants, view.turn)?.status === "up")
    return autopilot.value === "off" || survivorsOf(view) ? undefined : "autoplay";
  const isAnyoneUp = view.order.some((id) => recordOf(view.combatants, id)?.status === "up");
  return isAnyoneUp ? "endTurn" : undefined;
}

/** Ends downed foes' turns, and plays the others and their reactions while `autopilot` is on. Gives the way to stop. */
export function runAutopilot({ api, connection, view, status }: Table): () => void {
  const key = autoplayKey(api.url);
  const remembered = tabMemory.get(key);
  if (remembered) autopilot.value = "always";
  if (remembered === "start") void connection.send({ type: "start" });
  // Whoever undoes a turn wants to stay in it.
  const isHeld = signal(false);
  const isSending = signal(false);
  const turn = computed(() => view.value.turn);
  const duty = computed(() =>
    isHeld.value || isSending.value || status.value !== "live" ? undefined : dutyIn(view.value),
  );
  const prompt = computed(() => {
    const [id, asked] = Object.entries(view.value.prompts)[0] ?? [];
    return asked && status.value === "live" && isAnsweredFor(view.value, asked.actor) ? id : undefined;
  });

  /** As in a forecast, a reaction that would ask is used. */
  async function react(id: string): Promise<void> {
    const actor = recordOf(view.value.prompts, id)?.actor ?? "";
    const answer = await connection.send({ type: "respond", actor, use: true, prompt: id });
    if (isRefusal(answer) && prompt.value === id) {
      toast(answer.error.message);
      autopilot.value = "off";
    }
  }
  async function send(type: "autoplay" | "endTurn", actor: string): Promise<void> {
    isSending.value = true;
    const answer = await connection.send({ type, actor });
    // Another of the GM's windows may have been quicker.
    if (isRefusal(answer) && view.value.turn === actor) {
      toast(answer.error.message);
      hold();
    }
    isSending.value = false;
  }
  function hold(): void {
    isHeld.value = true;
    if (isGmsTurn(connection.view)) autopilot.value = "off";
  }

  const stops = [
    connection.on("entry", ({ type }) => {
      if (type === "undo") hold();
      else if (type !== "chat") isHeld.value = false;
    }),
    autopilot.subscribe((mode) => {
      tabMemory.set(key, mode === "always" ? mode : undefined);
      if (mode !== "off") isHeld.value = false;
    }),
    prompt.subscribe((id) => id && void react(id)),
    effect(() => {
      if (autopilot.value === "untilPlayer" && (!isGmsTurn(view.value) || survivorsOf(view.value)))
        autopilot.value = "off";
    }),
    effect(() => {
      const [type, actor] = [duty.value, turn.value];
      if (!type || actor === null) return;
      const timer = setTimeout(() => send(type, actor), type === "autoplay" ? turnMs : downedMs);
      return () => clearTimeout(timer);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
