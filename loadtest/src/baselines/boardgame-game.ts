import type { Game } from "boardgame.io";

/** Any player may set the number at any time. With undo on, the server would keep every earlier state. */
export const game: Game<{ value: number }> = {
  name: "counter",
  setup: () => ({ value: 0 }),
  disableUndo: true,
  turn: { activePlayers: { all: "playing" } },
  moves: {
    set: {
      move({ G }, value: number) {
        G.value = value;
      },
      // An optimistic update would show the number before the server had seen it.
      client: false,
      ignoreStaleStateID: true,
    },
  },
};
