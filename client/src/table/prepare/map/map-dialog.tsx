import { limits } from "@affray/shared/limits";
import type { Command } from "@affray/shared/protocol/commands";
import { isRefusal } from "@affray/shared/refusal";
import { plural } from "@affray/shared/wording";
import { Eraser, Grid3x3, ImageOff } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { closeDialog, Dialog } from "../../../design/dialog.tsx";
import { Checkbox, NumberField } from "../../../design/fields.tsx";
import { Form } from "../../../design/form.tsx";
import { useTable } from "../../table.ts";
import { Fold } from "../editor/field-grid.tsx";
import { FileDrop } from "../file-picker.tsx";
import { type Outcome, OutcomeLine } from "../outcome.tsx";
import { filesOf, importOnce } from "../uploading.ts";
import { gridTool } from "./grid-tool.tsx";
import { wallsHere } from "./wall-drawing.ts";

export function MapDialog(): JSX.Element {
  const table = useTable();
  const { name, width, height, image, fog, sight } = table.board.value;
  const walls = wallsHere(table).length;
  const [objects, setObjects] = useState(false);
  const [{ outcome, notes, isPlain }, setReport] = useState<{ outcome?: Outcome; notes?: string[]; isPlain?: boolean }>(
    {},
  );
  const isInFullView = sight === "all" && fog.length === 0;
  const isWatched =
    table.scene.value === table.view.value.scene && isInFullView && table.attendance.value.seats.length > 0;

  function lineUp(options: { isNew: boolean }): void {
    closeDialog();
    table.tool.value = gridTool(table, options);
  }

  async function upload(file: File, onProgress: (share: number) => void): Promise<void> {
    setReport({});
    const answer = await importOnce(table, file, (options) =>
      filesOf(table).importMap(file, { ...options, objects, sight: "party", onProgress }),
    );
    if (isRefusal(answer)) return setReport({ outcome: answer });
    setReport({
      outcome: `${file.name} is on the board.`,
      notes: answer.notes,
      isPlain: file.type.startsWith("image/"),
    });
  }

  async function change(command: Command, done: string): Promise<void> {
    const answer = await table.send(command);
    setReport({ outcome: isRefusal(answer) ? answer : done });
  }

  return (
    <Dialog title={`Map of ${name}`}>
      <FileDrop label="Choose a map file" onFile={upload}>
        A PNG, JPEG or WebP image, or a Universal VTT file with its walls and doors. Up to {limits.mapBytes / 2 ** 20}{" "}
        MB.
      </FileDrop>
      <OutcomeLine outcome={outcome} notes={notes ?? []} />
      {notes ? (
        <div class="form-actions">
          <Button variant="primary" onClick={isPlain ? () => lineUp({ isNew: true }) : closeDialog}>
            {isPlain ? "Next: line up the grid" : "Done"}
          </Button>
        </div>
      ) : (
        <>
          {isWatched && (
            <p class="note">
              The players see this scene. To keep a map without walls from them, cover it in fog first or use a new
              scene.
            </p>
          )}
          <Checkbox
            label="Props block sight too"
            hint="For a Universal VTT file: pillars, trees and the like."
            value={objects}
            onChange={setObjects}
          />
          {(image || walls > 0) && (
            <div class="row">
              {image && (
                <>
                  <Button icon={Grid3x3} onClick={() => lineUp({ isNew: false })}>
                    Line up the grid
                  </Button>
                  <Button
                    icon={ImageOff}
                    onClick={() =>
                      change({ type: "editScene", image: null }, "The image is gone. Undo brings it back.")
                    }
                  >
                    Remove the image
                  </Button>
                </>
              )}
              {walls > 0 && (
                <Button
                  icon={Eraser}
                  onClick={() => change({ type: "editScene", walls: [] }, "The walls are gone. Undo brings them back.")}
                >
                  Erase {plural(walls, "wall")}
                </Button>
              )}
            </div>
          )}
          <BoardSizeForm key={`${width} ${height}`} {...{ width, height }} />
        </>
      )}
    </Dialog>
  );
}

function BoardSizeForm(board: { width: number; height: number }): JSX.Element {
  const table = useTable();
  const [width, setWidth] = useState<number | undefined>(board.width);
  const [height, setHeight] = useState<number | undefined>(board.height);
  return (
    <Fold title="Board size" summary={`${board.width} × ${board.height} squares`} paths={[]}>
      <Form action="Resize" onSubmit={() => table.send({ type: "editScene", width, height })} onDone={closeDialog}>
        <div class="columns">
          <NumberField label="Squares across" value={width} min={1} max={limits.boardSide} onChange={setWidth} />
          <NumberField label="Squares down" value={height} min={1} max={limits.boardSide} onChange={setHeight} />
        </div>
      </Form>
    </Fold>
  );
}
