import { contains } from "../board/region.ts";
import { vitality } from "../rulesets/vitality/index.ts";
import { armed, Fight } from "./fight.ts";

/** A scene that goes by the party's sight, parted down x = 5 by a wall with the door "d" beside (4, 4). */
export class House extends Fight {
  constructor({ ruleset = vitality, scene, door, isWatched = true } = {}) {
    super(ruleset);
    this.isWatched = isWatched;
    this.ann = this.seat("Ann");
    this.play({ type: "editScene", width: 20, height: 10, sight: "party", ...scene });
    this.play({ type: "wall", id: "north", from: [5, 0], to: [5, 4] });
    this.play({ type: "wall", id: "d", from: [5, 4], to: [5, 5], door: true, ...door });
    this.play({ type: "wall", id: "south", from: [5, 5], to: [5, 10] });
  }

  monster(id, at, more) {
    const { sheet, weapon } = this.ruleset.typical;
    return this.add(id, at, sheet, { ...armed(weapon.profile, { range: 20 }), ...more });
  }

  /** Ann's "a". */
  hero(at = [4, 4], more = {}) {
    return this.monster("a", at, { controller: this.ann.seat, ...more });
  }

  door(open, sender = this.ann) {
    return this.play({ type: "door", wall: "d", open, ...(sender === this.ann && { actor: "a" }) }, sender);
  }

  walk(to) {
    return this.play({ type: "move", actor: "a", to }, this.ann);
  }

  /** How Ann has each square: "seen", "remembered" or "unknown". */
  squares(...squares) {
    const view = this.view(this.ann);
    const { inSight, explored } = view.scenes[view.scene];
    return squares.map((at) => (contains(inSight, at) ? "seen" : contains(explored, at) ? "remembered" : "unknown"));
  }

  inView() {
    return Object.keys(this.view(this.ann).combatants);
  }

  wall(id) {
    return this.knowledge(this.ann).walls.get(id);
  }
}
