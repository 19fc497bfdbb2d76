import { limits } from "../limits.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { State } from "../state/state.ts";

const tooLong = refuse(
  "too-large",
  `On scenes with fog or the party's sight, walls may cross at most ${limits.foggedWallSquares.toLocaleString("en")} squares in all.`,
);

/** Every view of a wall near fog is cut square by square, so the count of walls alone does not bound that work. */
export function checkFoggedWalls({ scenes, walls }: Pick<State, "scenes" | "walls">): Refusal | undefined {
  let squares = 0;
  for (const { scene: id, from, to } of walls.values()) {
    const scene = scenes.get(id);
    if (!scene || (scene.fog.length === 0 && scene.sight === "all")) continue;
    squares += Math.min(scene.width, Math.abs(to[0] - from[0])) + Math.min(scene.height, Math.abs(to[1] - from[1]));
  }
  return squares > limits.foggedWallSquares ? tooLong : undefined;
}
