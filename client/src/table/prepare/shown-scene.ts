import { recordOf, type SceneView } from "@affray/shared/protocol/view";
import type { Table } from "../table.ts";

/** The scene on this window's board. */
export function shownScene({ view, scene }: Table): SceneView {
  return recordOf(view.value.scenes, scene.value) ?? { name: "", fog: [], ...view.value.board };
}
