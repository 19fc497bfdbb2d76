import { recordOf } from "@affray/shared/protocol/view";
import { computed, effect, type Signal, signal } from "@preact/signals";
import { browserMemory } from "../../design/storage.ts";
import { isAnsweredFor } from "../autoplay/autopilot-mode.ts";
import type { Table } from "../table.ts";

function remembered(name: string): Signal<boolean> {
  const key = `affray:mute:${name}`;
  const isOn = signal(browserMemory.get(key) === undefined);
  effect(() => browserMemory.set(key, isOn.value ? undefined : "muted"));
  return isOn;
}

export const wantsChime = remembered("chime");
export const wantsNotifications = remembered("notifications");

/** A page that is not on HTTPS has no notifications, and nor has a browser's tab on an iPhone. */
export function notificationPermission(): NotificationPermission {
  return globalThis.Notification?.permission ?? "denied";
}

let audio: AudioContext | undefined;

/** A browser lets a page make sound only once it has been touched. */
function wakeAudio(): void {
  audio ??= new AudioContext();
  if (audio.state !== "running") void Promise.allSettled([audio.resume()]);
}

export function chime(): void {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of [659, 988].entries()) {
    const start = audio.currentTime + 0.14 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.18 });
    volume.gain.setTargetAtTime(0, start, 0.15);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  }
}

function notify(title: string, body: string): Notification | undefined {
  if (document.hasFocus() || notificationPermission() !== "granted") return undefined;
  try {
    const notification = new Notification(title, { body, icon: "/icon.svg" });
    notification.onclick = () => focus();
    return notification;
  } catch {
    // Chrome on Android gives the permission, but shows only a service worker's.
    return undefined;
  }
}

/** What the table is waiting for this member to do. The key tells one occasion from the next. */
function summonsOf({ view, myTurn, isGm }: Table): { key: string; words: string } | undefined {
  const { prompts, combatants, round, turn } = view.value;
  for (const [key, { actor, text }] of Object.entries(prompts)) {
    if (isAnsweredFor(view.value, actor)) continue;
    const asked = recordOf(combatants, actor);
    if (!isGm || asked?.controller === undefined) return { key, words: `${asked?.name} may react. ${text}` };
  }
  // The GM passes the turn from one monster to the next, and needs no telling of that.
  return myTurn.value && { key: isGm ? "gm" : `${round} ${turn}`, words: `Your turn, ${myTurn.value.name}` };
}

export function alertWhenWanted(table: Table): void {
  for (const event of ["click", "keydown", "touchend"])
    addEventListener(event, () => wantsChime.value && wakeAudio(), true);
  const key = computed(() => summonsOf(table)?.key);
  const turn = computed(() => `${table.view.value.round} ${table.view.value.turn}`);
  // A turn that goes on after a prompt is not a new one.
  let told = new Set([key.peek()]);
  let toldIn = turn.peek();
  let shown: Notification | undefined;
  key.subscribe((now) => {
    shown?.close();
    if (turn.peek() !== toldIn) [told, toldIn] = [new Set(), turn.peek()];
    const summons = summonsOf(table);
    if (!summons || told.has(now)) return;
    told.add(now);
    if (wantsChime.value) chime();
    if (wantsNotifications.value) shown = notify(table.view.value.name, summons.words);
  });
}
