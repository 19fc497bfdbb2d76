import { seededDice } from "@affray/shared/dice/seeded-dice";
import { LocalTable } from "@affray/shared/local-table";
import type { Member } from "@affray/shared/protocol/calls";
import type { Command } from "@affray/shared/protocol/commands";
import type { View } from "@affray/shared/protocol/view";
import { granted, isRefusal, type Refusal } from "@affray/shared/refusal";
import { gm } from "@affray/shared/visibility/audience";
import type { Game } from "boardgame.io";
import { lineUps } from "../bots/line-up.ts";
import { openingCommands } from "../bots/opening.ts";
import { cycled } from "../load/chance.ts";
import { clientsPerRoom } from "../load/table.ts";

export interface MatchState {
  /** How many moves have been made, refused ones too. */
  moves: number;
  /** Of the last move. */
  refusal?: Refusal | undefined;
  /** On the server alone. Immer does not copy an instance of a class, so holding it costs nothing. */
  table?: LocalTable | undefined;
  /** On a client alone. */
  view?: View | undefined;
}

/** Player 0 is the GM, and the others have a `LocalTable`'s seats. */
export const members: Member[] = Array.from({ length: clientsPerRoom }, (_, player) =>
  player === 0 ? gm : { role: "player", seat: `seat-${player}`, name: `Player ${player}` },
);

const keptEntries = 20;
const memberOf = (playerID: string | null): Member => cycled(members, Number(playerID));

function tableFor(index: number): LocalTable {
  const lineUp = cycled(lineUps, index);
  const table = new LocalTable(lineUp.ruleset, seededDice(index), lineUp.settings);
  const seats = members.flatMap((member) => (member.role === "player" ? table.seat(member.name).seat : []));
  granted(table.send({ type: "batch", commands: openingCommands(lineUp, seats) }));
  return table;
}

/** A client has only its view, so it cannot run a move ahead of the server. */
const onServer = { client: false, ignoreStaleStateID: true };

/** Affray's rules and views as a boardgame.io game. With undo on, the server would keep every earlier state. */
export const game: Game<MatchState> = {
  name: "fight",
  setup: () => ({ moves: 0 }),
  disableUndo: true,
  turn: { activePlayers: { all: "playing" } },
  moves: {
    open: { ...onServer, move: ({ G }, index: number) => ({ moves: G.moves + 1, table: tableFor(index) }) },
    command: {
      ...onServer,
      move({ G: { moves, table }, playerID }, command: Command) {
        const answer = table?.send(command, memberOf(playerID));
        // Only an answer to a prompt reads an earlier entry, and a growing heap would count against boardgame.io.
        table?.entries.splice(0, table.entries.length - keptEntries);
        return { moves: moves + 1, table, refusal: isRefusal(answer) ? answer : undefined };
      },
    },
  },
  playerView: ({ G: { table, ...rest }, playerID }) => ({ ...rest, view: table?.view(memberOf(playerID)) }),
};
