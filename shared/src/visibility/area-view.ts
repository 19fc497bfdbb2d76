import { contains, without } from "../board/region.ts";
import type { AreaView } from "../protocol/view.ts";
import type { Cloud } from "../state/records.ts";
import { gmOnly, whoKnowsOf, whoSeesScene } from "./audience.ts";
import { squaresHiding } from "./covered-squares.ts";
import type { ViewContext } from "./views.ts";

export function areaView({ state, sees }: ViewContext, cloud: Cloud): AreaView | null {
  const { scene, area, timer, smoke, profile } = cloud;
  if (!sees(whoSeesScene(state, scene)) || !sees(whoKnowsOf(state, cloud))) return null;
  const covered = sees(gmOnly) ? [] : squaresHiding(state, cloud);
  const squares = without(cloud.squares, covered);
  const first = squares[0];
  if (!first && covered.length > 0) return null;
  const at = first && contains(covered, area.at) ? ([first[1], first[0]] satisfies AreaView["at"]) : area.at;
  return {
    scene,
    at,
    radius: area.radius,
    squares,
    rounds: timer.rounds,
    smoke,
    profile,
    ...(cloud.secret && { secret: true }),
    ...(cloud.effect && { name: cloud.effect.name }),
    ...(cloud.difficult && { difficult: true }),
  };
}
