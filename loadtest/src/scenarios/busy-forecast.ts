import { setTimeout as sleep } from "node:timers/promises";
import type { RoomApi } from "@affray/client/connection/http-api";
import { RoomForecasts } from "@affray/client/connection/room-forecasts";
import { limits } from "@affray/shared/limits";
import { granted } from "@affray/shared/refusal";
import { TestRoom } from "../bots/party.ts";
import { median } from "../reports/statistics.ts";
import { withServer } from "../servers/probed-server.ts";

const commandCount = 150;
/** Within the limit on one token's commands. */
const gapMs = 60;

/** One table's median command on a quiet server, and while another's largest forecast has every core. */
export function commandsBesideForecast(): Promise<{ quietMs: number; besideMs: number }> {
  return withServer(
    "affray",
    async ({ origin }) => {
      const { gm: playing } = await TestRoom.create(origin, { ruleset: "crimson-blues" });
      const { gm: preparing } = await TestRoom.create(origin, { ruleset: "crimson-blues", sample: true });
      await commandTimes(playing);
      const quiet = await commandTimes(playing);
      const forecasts = new RoomForecasts(preparing);
      let isRunning = true;
      const forecast = forecasts.run({ fights: limits.forecastFights }).finally(() => {
        isRunning = false;
      });
      const beside = await commandTimes(playing, () => isRunning);
      const { stopped } = granted(await forecasts.stop());
      if (!stopped) granted(await forecast);
      return { quietMs: median(quiet), besideMs: median(beside) };
    },
    undefined,
    { AFFRAY_RATE_LIMITS: "on" },
  );
}

async function commandTimes(room: RoomApi, goesOn = (): boolean => true): Promise<number[]> {
  const times: number[] = [];
  while (times.length < commandCount && goesOn()) {
    const start = performance.now();
    granted(await room.command({ type: "chat", text: "Still here" }));
    times.push(performance.now() - start);
    await sleep(gapMs);
  }
  return times;
}
