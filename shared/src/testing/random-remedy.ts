import { distance } from "../board/square.ts";
import { oppositeOf } from "../rulesets/vitality/damage-types.ts";

// The d20 games' own commands need something to treat and the right means, which blind draws seldom bring together.

const remedies = { assist, firstAid, counter };

/** Now and then, a remedy that fits the fight as it stands, or else something that will need one. */
export function randomRemedy(draw) {
  const types = (draw.ruleset.commands ?? []).map(({ schema }) => schema.shape.type.value);
  const known = types.filter((type) => Object.hasOwn(remedies, type));
  if (known.length === 0 || !draw.chance(12)) return undefined;
  const combatants = draw.combatants.filter(({ scene, status }) => scene === draw.view.scene && status !== "dead");
  const type = draw.pick(known);
  const fields = draw.pick(combatants.flatMap((actor) => remedies[type](actor, combatants, draw)));
  if (!fields) return { command: affliction(draw, type), seat: null };
  const { id, controller, status } = combatants.find((each) => each.id === fields.actor);
  const isFree = status === "up" && [id, null].includes(draw.view.turn);
  return { command: { type, ...fields, ...(!isFree && { force: true }) }, seat: (isFree && controller) || null };
}

function affliction(draw, remedy) {
  const type = remedy === "firstAid" ? "bleed" : draw.pick(["fire", "cold", "acid"]);
  const area = draw.pick(["burst 2", "burst 1, lingers 3"]);
  return { type: "damage", target: draw.id(), profile: `1 persistent ${type} | ${area}` };
}

/** Each known persistent damage, as the fields that name it. */
function ailmentsOf(combatants) {
  return combatants.flatMap(({ id, conditions }) =>
    Object.entries(conditions)
      .filter(([name, { secret }]) => name.startsWith("persistent-") && !secret)
      .map(([name]) => ({ target: id, against: name.replace("persistent-", "") })),
  );
}

function assist(actor, combatants) {
  const adjacent = combatants.filter(({ at }) => distance(actor.at, at, "equal") <= 1);
  return ailmentsOf(adjacent).map((ailment) => ({ actor: actor.id, ...ailment }));
}

function firstAid(actor, combatants, { view }) {
  const bleeding = ailmentsOf(combatants).filter(({ target, against }) => against === "bleed" && target !== actor.id);
  const isForced = view.round > 0 && view.turn !== actor.id;
  const inReach = bleeding.filter(
    ({ target }) => isForced || distance(actor.at, view.combatants[target].at, "equal") <= 1,
  );
  return inReach.map(({ target }) => ({ actor: actor.id, target }));
}

function counter(actor, combatants, { view }) {
  const clouds = Object.entries(view.areas).map(([area, { profile }]) => [{ area }, profile]);
  const threats = [...ailmentsOf(combatants).map((ailment) => [ailment, ailment.against]), ...clouds];
  return threats.flatMap(([aim, words]) => {
    const wanted = words.split(" ").flatMap((word) => oppositeOf(word) ?? []);
    const weapons = actor.weapons.filter(({ profile }) => wanted.some((type) => profile.includes(type)));
    return weapons.map(({ id }) => ({ actor: actor.id, weapon: id, ...aim }));
  });
}
