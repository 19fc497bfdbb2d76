import { centreOf } from "@affray/shared/board/walls";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useTable } from "../table.ts";
import { Caption } from "./caption.tsx";
import { Effects, effectMs } from "./effects.tsx";

/** A connection that returns brings all that it missed at once. */
const mostAtOnce = 6;

/** Plays entries and pings as they arrive. */
export function LiveEffects(): JSX.Element {
  const table = useTable();
  const playing = useSignal<readonly JSX.Element[]>([]);
  useEffect(() => {
    const { connection, scene } = table;
    let pings = 0;
    function play(effect: JSX.Element): void {
      playing.value = [...playing.value, effect].slice(-mostAtOnce);
      setTimeout(() => {
        playing.value = playing.value.filter((each) => each !== effect);
      }, effectMs);
    }
    const stops = [
      connection.on("entry", (entry) => {
        const { view } = connection;
        const isElsewhere = scene.value !== view.scene && !entry.secret;
        if (isElsewhere || entry.cues.length + entry.ledger.length === 0) return;
        play(<Effects key={entry.seq} view={view} entry={entry} scene={scene.value} />);
      }),
      connection.on("ping", ({ at, seat, name, scene: where }) => {
        if (where !== scene.value) return;
        play(
          <g
            key={`ping ${pings++}`}
            class={seat === null ? "ping gm" : "ping"}
            transform={`translate(${centreOf(at)})`}
          >
            <circle r={0.9} />
            <Caption at={[0, -1.2]} class={seat === null ? "large alarm" : "large"}>
              {seat === null ? name : `Player ${name}`}
            </Caption>
          </g>,
        );
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [table]);
  return <g>{playing.value}</g>;
}
