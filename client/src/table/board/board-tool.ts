import type { Square } from "@affray/shared/board/square";
import type { Point } from "@affray/shared/board/walls";
import type { ComponentType } from "preact";

/** Where the mouse, a finger or the keyboard's cursor is. It may be off the board. */
export interface BoardPointer {
  /** In squares. The keyboard's is the centre of its square. */
  point: Point;
  square: Square;
  shift: boolean;
  input: "mouse" | "touch" | "keyboard";
}

export interface Drag {
  move(pointer: BoardPointer): void;
  drop(pointer: BoardPointer): void;
  /** It turned out to be a tap or a pinch, or Escape was pressed. */
  cancel(): void;
}

/** What the board does with input. Escape puts a tool away. */
export interface BoardTool {
  id: string;
  /** It is put away when the turn passes, or another combatant is shown. */
  isForOneTurn?: boolean;
  /** Drawn in place of the board and all that happens on it. */
  Scene?: ComponentType;
  /** Drawn over the board, in squares. */
  Layer?: ComponentType;
  /** The contents of the bar at the foot of the board. */
  Hint?: ComponentType;
  /** The mouse or the keyboard's cursor has moved. */
  hover?(pointer: BoardPointer): void;
  /** A click, a tap or Enter. */
  tap?(pointer: BoardPointer): void;
  /** A press, or Space. Returning a drag takes it over; otherwise it pans the board. */
  grab?(pointer: BoardPointer): Drag | undefined;
  /** Sees each key before the board does, and returns true to keep it. */
  key?(event: KeyboardEvent): boolean;
}
