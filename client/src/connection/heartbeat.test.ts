import { expect, onTestFinished, test, vi } from "vitest";
import { Heartbeat } from "./heartbeat.ts";

test.each([
  { link: "a quick link", handshake: 2, pongs: [2], waits: 3_500 },
  { link: "a quick link with a slow handshake", handshake: 170, pongs: [2], waits: 3_500 },
  { link: "a quick link whose server was busy once", handshake: 2, pongs: [2, 1_500], waits: 3_500 },
  { link: "a link across a continent", handshake: 80, pongs: [80], waits: 3_500 },
  { link: "a slow link", handshake: 300, pongs: [300], waits: 10_000 },
  { link: "a link that has become slow", handshake: 2, pongs: [400, 500], waits: 13_000 },
  { link: "a very slow link", handshake: 3_000, pongs: [], waits: 21_000 },
])("on $link, a command to a frozen server is given up after $waits ms", ({ handshake, pongs, waits }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [toCome, onSilence] = [[...pongs], vi.fn()];
  const heartbeat = new Heartbeat(handshake, (onPong) => toCome.length > 0 && onPong(toCome.shift()), onSilence);
  while (toCome.length > 0) heartbeat.measure();
  void heartbeat.awaiting(new Promise(() => {}));
  vi.advanceTimersByTime(waits - 1);
  expect(onSilence).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(onSilence).toHaveBeenCalledOnce();
});
