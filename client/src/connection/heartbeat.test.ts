import { expect, onTestFinished, test, vi } from "vitest";
import { Heartbeat } from "./heartbeat.ts";

test.each([
  { link: "a quick link", handshake: 2, waits: 3_500 },
  { link: "a quick link with a slow handshake", handshake: 170, answers: [20, 900], waits: 3_500 },
  { link: "a quick link whose server was busy once", handshake: 2, pongs: [1_500], waits: 3_500 },
  { link: "a link across a continent", handshake: 80, waits: 3_500 },
  { link: "a slow link", handshake: 300, answers: [320], pongs: [300], waits: 10_000 },
  { link: "a link that has become slow", handshake: 2, pongs: [400, 500], waits: 13_000 },
  { link: "a very slow link", handshake: 3_000, waits: 21_000 },
])("on $link, a command to a frozen server is given up after $waits ms", async ({ handshake, waits, ...past }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [pongs, onSilence] = [[...(past.pongs ?? [])], vi.fn()];
  const heartbeat = new Heartbeat(handshake, (onPong) => pongs.length > 0 && onPong(pongs.shift()), onSilence);
  while (pongs.length > 0) vi.advanceTimersToNextTimer();
  for (const ms of past.answers ?? []) {
    void heartbeat.awaiting(new Promise((resolve) => setTimeout(resolve, ms)));
    await vi.advanceTimersByTimeAsync(ms);
  }
  void heartbeat.awaiting(new Promise(() => {}));
  vi.advanceTimersByTime(waits - 1);
  expect(onSilence).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(onSilence).toHaveBeenCalledOnce();
});
