import type { View } from "@affray/shared/protocol/view";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { openOnDemand, useLoaded } from "../../design/loading.tsx";
import { fetchCode } from "../../design/page-code.ts";
import type { Found } from "./drawings-near.ts";

// The pen and the tools are no part of the first load.

const layer = () => import("./drawing-layer.tsx");
const dialogs = () => import("./writing-dialogs.tsx");
export const drawToolCode = () => import("./draw-tool.tsx");

/** A scene's strokes, labels and notes. */
export function Drawings({ view, scene }: { view: View; scene: string }): JSX.Element | null {
  const drawings = Object.entries(view.drawings).filter(([, drawing]) => drawing.scene === scene);
  const isWanted = drawings.length > 0;
  const [code] = useLoaded(async () => (isWanted ? fetchCode(layer) : undefined), [isWanted]);
  return code && !isRefusal(code) ? <code.DrawingLayer drawings={drawings} /> : null;
}

export function openNote(pinned: Found): void {
  openOnDemand("Note", dialogs, (code) => <code.NoteDialog at={[0, 0]} pinned={pinned} />);
}
