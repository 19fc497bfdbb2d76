import { type Point, pointAlong } from "../board/walls.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Drawing } from "../state/table-talk.ts";
import { gmOnly } from "../visibility/audience.ts";
import { whoSeesDrawing } from "../visibility/table-talk.ts";
import { senderName } from "./control.ts";

const noSuchDrawing = refuse("not-found", "There is no such drawing.");
const tooLong = refuse("too-large", `A stroke may have at most ${limits.strokePoints} points, a square or less apart.`);

function seatOf({ intent: { sender } }: Play): string | null {
  return sender.role === "player" ? sender.seat : null;
}

/** To a hundredth of a square, and never on the far edge, which belongs to no square. */
function onBoard({ scene: { width, height } }: Play, [x, y]: Point): Point {
  const within = (value: number, side: number): number =>
    Math.max(0, Math.min(100 * side - 1, Math.round(100 * value)));
  return [within(x, width) / 100, within(y, height) / 100];
}

function strokeThrough(play: Play, given: readonly Point[]): Point[] | Refusal {
  const points: Point[] = [];
  for (const to of given.map((point) => onBoard(play, point))) {
    const from = points.at(-1) ?? to;
    const steps = Math.max(1, Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1])));
    if (points.length + steps > limits.strokePoints) return tooLong;
    for (let step = 1; step <= steps; step++) points.push(onBoard(play, pointAlong({ from, to }, step / steps)));
  }
  return points;
}

/** The players' are counted apart from the GM's, or a refusal would tell of those that they cannot see. */
function checkRoom(play: Play): Refusal | undefined {
  const seat = seatOf(play);
  const alike = [...play.state.drawings.values()].filter(
    (each) => each.scene === play.intent.scene && (each.seat === null) === (seat === null),
  );
  const full = (who: string, most: number): Refusal =>
    refuse("too-large", `${who} may have at most ${most} drawings on a scene. Erase some first.`);
  if (alike.length >= limits.drawings) return full(seat === null ? "You" : "The players", limits.drawings);
  const own = seat === null ? 0 : alike.filter((each) => each.seat === seat).length;
  return own >= limits.drawingsPerSeat ? full("You", limits.drawingsPerSeat) : undefined;
}

function add(play: Play, fields: Omit<Drawing, "id" | "scene" | "seat">, deed: string): Refusal | undefined {
  const refusal = checkRoom(play);
  if (refusal) return refusal;
  for (const { id, scene } of [...play.state.drawings.values()])
    if (!play.state.scenes.has(scene)) play.draft.drop("drawings", id);
  const drawing = { id: play.newId(), scene: play.intent.scene, seat: seatOf(play), ...fields };
  play.draft.put("drawings", drawing);
  play.announce(`${senderName(play)} ${deed}`, whoSeesDrawing(play.state, drawing));
}

const draw = rule(commandSchemas.draw, {
  who: "players",
  gmFields: ["secret"],
  outOfGame: true,
  run(play, { points: given, colour = "ink", secret = false }) {
    const points = strokeThrough(play, given);
    if (isRefusal(points)) return points;
    return add(play, { kind: "stroke", colour, points, text: "", secret }, "draws on the board");
  },
});

const label = rule(commandSchemas.label, {
  who: "players",
  gmFields: ["secret"],
  outOfGame: true,
  run: (play, { at, text, colour = "ink", secret = false }) =>
    add(play, { kind: "label", colour, points: [onBoard(play, at)], text, secret }, `writes “${text}” on the board`),
});

const pin = rule(commandSchemas.pin, {
  who: "gm",
  outOfGame: true,
  run: (play, { at, text, secret = true }) =>
    add(play, { kind: "note", colour: "gold", points: [onBoard(play, at)], text, secret }, "pins a note"),
});

const editNote = rule(commandSchemas.editNote, {
  who: "gm",
  outOfGame: true,
  run(play, command) {
    const before = play.state.drawings.get(command.note);
    if (before?.kind !== "note") return refuse("not-found", "There is no such note.");
    const note = { ...before, text: command.text ?? before.text, secret: command.secret ?? before.secret };
    play.draft.put("drawings", note);
    play.announce("The GM changes a note", whoSeesDrawing(play.state, note));
  },
});

const erase = rule(commandSchemas.erase, {
  who: "players",
  outOfGame: true,
  run(play, { drawings: ids }) {
    const seat = seatOf(play);
    let wasSeen = false;
    for (const id of new Set(ids)) {
      const drawing = play.state.drawings.get(id);
      const visibility = drawing && whoSeesDrawing(play.state, drawing);
      if (!drawing || !visibility || !play.senderSees(visibility)) return noSuchDrawing;
      if (seat !== null && drawing.seat !== seat) return refuse("forbidden", "You can erase only what you drew.");
      wasSeen ||= visibility === "everyone";
      play.draft.drop("drawings", id);
    }
    play.announce(`${senderName(play)} erases from the board`, wasSeen ? "everyone" : gmOnly);
  },
});

export const drawingRules = [draw, label, pin, editNote, erase];
