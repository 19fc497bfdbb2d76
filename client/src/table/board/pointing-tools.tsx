import { distance, type Square } from "@affray/shared/board/square";
import { plural } from "@affray/shared/wording";
import { computed, signal } from "@preact/signals";
import type { Table } from "../table.ts";
import type { BoardTool } from "./board-tool.ts";
import { Caption } from "./caption.tsx";
import { trailPath } from "./outlines.ts";

export function rulerTool(table: Table): BoardTool {
  const ends = signal<{ from: Square; to: Square; isFixed: boolean } | undefined>(undefined);
  const length = computed(
    () => ends.value && plural(distance(ends.value.from, ends.value.to, table.settings.value.diagonals), "square"),
  );
  const measure = (from: Square, to: Square, isFixed: boolean): void => {
    ends.value = { from, to, isFixed };
  };
  return {
    id: "ruler",
    Hint: () => <p role="status">{length.value ?? "Choose two squares, or drag between them."}</p>,
    Layer: () =>
      ends.value && (
        <>
          <path class="tool-line" d={trailPath([ends.value.from, ends.value.to])} />
          <rect class="tool-area" x={ends.value.from[0]} y={ends.value.from[1]} width={1} height={1} />
          <Caption at={[ends.value.to[0] + 0.5, ends.value.to[1]]} class="large">
            {length.value}
          </Caption>
        </>
      ),
    hover({ square }) {
      if (ends.value?.isFixed === false) measure(ends.value.from, square, false);
    },
    tap({ square }) {
      if (ends.value?.isFixed === false) measure(ends.value.from, square, true);
      else measure(square, square, false);
    },
    grab: ({ square: from }) => ({
      move: ({ square }) => measure(from, square, false),
      drop: ({ square }) => measure(from, square, true),
      cancel() {},
    }),
  };
}

export function pingTool(table: Table): BoardTool {
  return {
    id: "ping",
    Hint: () => <p>Choose a square to point at it for everyone.</p>,
    tap({ square }) {
      table.connection.ping(square, table.scene.value);
      table.tool.value = undefined;
    },
  };
}
