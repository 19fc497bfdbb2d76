import "./map-tools.css";
import type { Point } from "@affray/shared/board/walls";
import { limits } from "@affray/shared/limits";
import { type MapImage, recordOf } from "@affray/shared/protocol/view";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { arrows } from "../../board/board-input.ts";
import type { BoardPointer, BoardTool } from "../../board/board-tool.ts";
import { Caption } from "../../board/caption.tsx";
import { useRoomImage } from "../../room-image.ts";
import type { Table } from "../../table.ts";
import { boardFor, findGrid, type Grid } from "./grid-fit.ts";

/** The second handle is this many squares right of and below the first. */
const span = 4;
const searchedPixels = 1_400;

/** In the image's own squares. */
async function gridDrawnOn(url: string, image: MapImage): Promise<Grid | undefined> {
  const picture = Object.assign(new Image(), { src: url });
  await picture.decode();
  const scale = Math.min(1, searchedPixels / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!canvas) return undefined;
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(picture, 0, 0, width, height);
  const found = findGrid(canvas.getImageData(0, 0, width, height));
  const unit = image.width / width;
  return found && { corner: [found.corner[0] * unit, found.corner[1] * unit], side: found.side * unit };
}

/** Lays a grid over the map's image, which stays still, and then makes that grid the board's. */
export function gridTool(table: Table, { isNew }: { isNew: boolean }): BoardTool | undefined {
  const [scene, { image: current }] = [table.scene.value, table.board.value];
  if (!current) return undefined;
  const image = current;
  const leastSide = Math.max(image.width, image.height) / (limits.boardSide - 1);
  const nearMiddle = ({ corner, side }: Grid): Grid => {
    const line = (from: number, extent: number): number =>
      from + Math.round((extent / 2 - from) / side - span / 2) * side;
    return { corner: [line(corner[0], image.width), line(corner[1], image.height)], side };
  };
  const first = nearMiddle({ corner: [-image.x, -image.y], side: 1 });
  const grid = signal(first);
  const wasFound = signal(false);
  const across = signal<string | undefined>(undefined);
  const handleSize = Math.max(image.width, image.height) / 60;

  function adjust({ corner = grid.value.corner, side = grid.value.side }: Partial<Grid>): void {
    grid.value = { corner, side: Math.max(leastSide, side) };
    across.value = undefined;
  }
  const handles = (): Point[] =>
    [0, span * grid.value.side].map((by) => [image.x + grid.value.corner[0] + by, image.y + grid.value.corner[1] + by]);

  async function apply(): Promise<void> {
    if (await table.run({ type: "editScene", scene, ...boardFor(image, grid.value) })) table.tool.value = undefined;
  }

  function Layer(): JSX.Element {
    const url = useRoomImage(image.id);
    const isStale = table.board.value.image?.id !== image.id;
    useEffect(() => {
      if (isStale) table.tool.value = undefined;
    }, [isStale]);
    useEffect(() => {
      if (!url || !isNew) return;
      void gridDrawnOn(url, image).then((found) => {
        if (!found || grid.value !== first) return;
        adjust(nearMiddle(found));
        wasFound.value = true;
      });
    }, [url]);
    const { corner, side } = grid.value;
    const lines = (from: number, extent: number): number[] => {
      const start = from - Math.floor(from / side + 1e-6) * side;
      return Array.from({ length: Math.floor((extent - start) / side + 1e-6) + 1 }, (_, index) => start + index * side);
    };
    const path = [
      ...lines(corner[0], image.width).map((x) => `M${x} 0V${image.height}`),
      ...lines(corner[1], image.height).map((y) => `M0 ${y}H${image.width}`),
    ].join("");
    return (
      <>
        <g transform={`translate(${image.x} ${image.y})`}>
          {url && <image href={url} width={image.width} height={image.height} preserveAspectRatio="none" />}
          <path class="prepare-trial-grid" d={path} />
          <rect class="tool-area" x={corner[0]} y={corner[1]} width={span * side} height={span * side} />
        </g>
        {handles().map((at, index) => (
          <g key={index} transform={`translate(${at}) scale(${handleSize})`}>
            <circle class="prepare-handle" r={1} />
            <g transform={`translate(0 ${index === 0 ? -1.9 : 1.9}) scale(3)`}>
              <Caption at={[0, 0]}>{index === 0 ? "Move" : "Size"}</Caption>
            </g>
          </g>
        ))}
      </>
    );
  }

  function Hint(): JSX.Element {
    const { width, height } = boardFor(image, grid.value);
    function type(text: string): void {
      if (Number(text) >= 1) adjust(nearMiddle({ corner: [0, 0], side: image.width / Number(text) }));
      across.value = text;
    }
    return (
      <div class="prepare-hint">
        <p aria-live="polite">
          {wasFound.value && <strong>Found a grid on the picture. If it is off: </strong>}
          Drag <strong>Move</strong> onto a corner of a square, then <strong>Size</strong> onto the corner {span}{" "}
          squares across and down.
          <span class="prepare-keys"> Arrows nudge it, and Shift with arrows sizes it.</span>
          {table.board.value.fog.length > 0 && " What is under fog stays under it, so you may have some to lift again."}
        </p>
        <div class="row">
          <label class="row">
            Squares across
            <input
              class="input prepare-count"
              type="text"
              inputMode="decimal"
              value={across.value ?? Number((image.width / grid.value.side).toFixed(2))}
              onInput={({ currentTarget }) => type(currentTarget.value)}
            />
          </label>
          <Button variant="primary" onClick={apply}>
            Use this grid: {width} × {height}
          </Button>
        </div>
      </div>
    );
  }

  return {
    id: "grid",
    Layer,
    Hint,
    grab({ point: [x, y], input }) {
      const before = grid.value;
      const distances = handles().map((at) => Math.hypot(at[0] - x, at[1] - y));
      const nearest = Math.min(...distances);
      if (nearest > handleSize * (input === "touch" ? 4 : 1.5)) return undefined;
      const move = ({ point }: BoardPointer): void => {
        const [dx, dy] = [point[0] - x, point[1] - y];
        if (distances[0] === nearest) adjust({ corner: [before.corner[0] + dx, before.corner[1] + dy] });
        else adjust({ side: before.side + (dx + dy) / (2 * span) });
      };
      return { move, drop: move, cancel: () => adjust(before) };
    },
    key({ key, shiftKey }) {
      const [step, { corner, side }] = [recordOf(arrows, key), grid.value];
      if (key === "Enter") void apply();
      else if (!step) return false;
      else if (shiftKey) adjust({ side: side * (1 + (step[0] + step[1]) / 1_000) });
      else adjust({ corner: [corner[0] + (step[0] * side) / 40, corner[1] + (step[1] * side) / 40] });
      return true;
    },
  };
}
