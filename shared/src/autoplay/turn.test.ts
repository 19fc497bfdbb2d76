import { describe, expect, test } from "vitest";
import { gap } from "../board/square.ts";
import { seededDice } from "../dice/seeded-dice.ts";
import { LocalTable } from "../local-table.ts";
import { rulesets } from "../rulesets/index.ts";
import { reactiveStrike } from "../rulesets/sample-abilities.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { Fight, spectator } from "../testing/fight.ts";
import { winsMirrorMatch } from "../testing/swinging-bot.ts";
import { optionsOf } from "./options.ts";
import { suggestTurn } from "./suggestion.ts";

const sword = { id: "sword", name: "Sword", profile: "1d6 slashing", bonus: 5 };
const bow = { id: "bow", name: "Bow", profile: "1d6 piercing", bonus: 5, range: 10 };
const bomb = { id: "bomb", name: "Bomb", profile: "6d6 fire | burst 1, reflex 25", range: 10 };
const sheet = { health: 200, psyche: 200, ac: 10 };

/** A goblin at (5, 5), whose turn it is, and a hero. */
function ambush(goblin, heroAt, prepare = () => {}, hero = {}) {
  const fight = new Fight(wawn);
  fight.add("goblin", [5, 5], sheet, { weapons: [sword], side: "Goblins", ...goblin });
  fight.add("hero", heroAt, sheet, { weapons: [sword], side: "Heroes", ...hero });
  prepare(fight);
  fight.start("goblin", ...Object.keys(fight.view().combatants).slice(1));
  const play = () => fight.play({ type: "autoplay", actor: "goblin" });
  const away = () => gap(fight.combatant("goblin"), fight.combatant("hero"), "equal");
  const plan = () => suggestTurn(fight.knowledge(), "goblin").map(({ text }) => text);
  return { fight, play, away, plan };
}

function wallOff(fight, door) {
  fight.play({ type: "wall", from: [7, 0], to: [7, 5] });
  fight.play({ type: "wall", id: "door", from: [7, 5], to: [7, 6], door: true, ...door });
  fight.play({ type: "wall", from: [7, 6], to: [7, 30] });
}

describe("autoplay", () => {
  test("closes in, attacks and ends the turn, as one entry", () => {
    const { fight, play, away } = ambush({}, [9, 5]);
    expect(play()).toMatchObject({
      type: "autoplay",
      text: expect.stringMatching(/^goblin moves 3 squares(,| and) (hits|misses) hero.*\. hero's turn\.$/),
    });
    expect([away(), fight.view().turn]).toEqual([1, "hero"]);
  });

  test.each([
    { door: {}, opens: true },
    { door: { locked: true }, opens: false },
    { door: { secret: true }, opens: false },
  ])("at a door that is $door, opens it: $opens", ({ door, opens }) => {
    const { fight, play } = ambush({}, [9, 8], (fight) => wallOff(fight, door));
    play();
    expect([fight.state.walls.get("door").open, fight.view().turn]).toEqual([opens, "hero"]);
  });

  test("takes combatants who were given no side to be the players' or their foes", () => {
    const { plan } = ambush({ side: "" }, [9, 5], (fight) => fight.add("mate", [5, 6], sheet), {
      side: "",
      playable: true,
    });
    expect(plan()).toContain("Attack hero with Sword");
  });

  test("goes round to flank", () => {
    const { plan } = ambush({}, [7, 5], (fight) => fight.add("mate", [7, 6], sheet, { side: "Goblins" }));
    expect(plan()[0]).toBe("Move to (7, 4)");
  });

  test("steps behind a low wall to shoot", () => {
    const { plan } = ambush({ weapons: [bow] }, [12, 6], (fight) =>
      fight.play({ type: "wall", from: [7, 7], to: [7, 8], low: true }),
    );
    expect(plan()).toContain("Move to (6, 7)");
  });

  test("throws a bomb, but not where it would catch a friend", () => {
    const weapons = [bow, bomb];
    expect(ambush({ weapons }, [11, 5]).plan()[0]).toBe("Attack (11, 5) with Bomb");
    const { plan } = ambush({ weapons }, [11, 5], (fight) => fight.add("mate", [10, 5], sheet, { side: "Goblins" }));
    expect(plan()[0]).toBe("Attack (12, 5) with Bomb");
  });

  test("heals a friend who is down, and leaves a downed foe alone", () => {
    const items = [{ id: "cure", name: "Cure", amount: 20, uses: 1, magical: true }];
    const { plan } = ambush({ items }, [6, 5], (fight) => {
      fight.add("mate", [5, 6], sheet, { side: "Goblins" });
      for (const id of ["mate", "hero"]) fight.damage(id, "200 slashing");
    });
    expect(plan()).toEqual(["Heal mate with Cure", "End the turn"]);
  });

  test("walks round a cloud", () => {
    const { fight, play } = ambush({}, [14, 5], (fight) => fight.damage([8, 5], "5 fire | burst 1, lingers 5"));
    play();
    expect(fight.combatant("goblin").at[0]).toBeGreaterThan(7);
    expect(fight.pools("goblin")).toEqual(fight.pools("hero"));
  });

  test("does not know where a hidden foe is", () => {
    expect(ambush({}, [6, 5], undefined, { hidden: true }).plan()).toEqual(["End the turn"]);
  });

  test.each([
    { tactics: null, from: 4, health: 200, to: (away) => away === 4 },
    { tactics: "charge", from: 4, health: 200, to: (away) => away === 1 },
    { tactics: "distance", from: 1, health: 200, to: (away) => away > 3 && away <= 10 },
    { tactics: "hold", from: 14, health: 200, to: (away) => away === 14 },
    { tactics: "flee", from: 4, health: 200, to: (away) => away === 4 },
    { tactics: "flee", from: 4, health: 50, to: (away) => away > 8 },
  ])("an archer with the tactics $tactics and $health health, $from squares away", ({ tactics, from, health, to }) => {
    const { play, away } = ambush({ weapons: [bow], tactics }, [5 + from, 5], (fight) =>
      fight.play({ type: "set", target: "goblin", pools: { health } }),
    );
    play();
    expect(away()).toSatisfy(to);
  });

  test("waits for a player's reaction, and goes on after it", () => {
    const { fight, play } = ambush({ weapons: [bow], tactics: "distance" }, [6, 5], (fight) => {
      fight.play({ type: "edit", target: "hero", abilities: [reactiveStrike("sword")] });
      fight.play({ type: "assign", target: "hero", controller: fight.seat("Ann").seat });
    });
    play();
    expect(fight.view()).toMatchObject({ waitingFor: "hero", turn: "goblin" });
    fight.play({ type: "respond", actor: "hero", use: true });
    expect(fight.view().turn).toBe("hero");
  });

  test("tells the players the same of a turn with a silent blow as of one with none", () => {
    const told = (weapons) => {
      const { fight, play } = ambush({ weapons }, [6, 5]);
      play();
      return { text: fight.log(spectator).at(-1).text, isHurt: fight.combatant("hero").pools.health.value < 200 };
    };
    const needle = { id: "needle", name: "Needle", profile: "5 piercing | silent, true" };
    expect(told([needle])).toEqual({ ...told([]), isHurt: true });
  });

  test("is refused out of turn, and to a seat that does not control the combatant, as its options are", () => {
    const { fight } = ambush({}, [9, 5]);
    const ann = fight.seat("Ann");
    expect(fight.refusal({ type: "autoplay", actor: "hero" })).toBe("not-your-turn");
    expect(fight.refusal({ type: "autoplay", actor: "goblin" }, ann)).toBe("forbidden");
    expect(optionsOf(fight.knowledge(ann), "goblin").error.code).toBe("forbidden");
    expect(optionsOf(fight.knowledge(), "hero")).toEqual({ actions: 0, reachable: [], commands: [] });
  });

  test("options name each attack, door and the turn's end", () => {
    const { fight } = ambush({ weapons: [sword, bomb], at: [6, 5] }, [5, 5], wallOff);
    expect(optionsOf(fight.knowledge(), "goblin").commands.map(({ text }) => text)).toEqual([
      "Open the door at (7, 5)",
      "Attack (4, 5) with Bomb",
      "Attack (5, 5) with Bomb",
      "Attack hero with Sword",
      "End the turn",
    ]);
  });

  test("beats a bot that walks to the nearest enemy and swings", () => {
    const matches = rulesets.flatMap((ruleset) =>
      [1, 2, 3].map((seed) => winsMirrorMatch(new LocalTable(ruleset, seededDice(seed)), seed % 2 === 0)),
    );
    expect(matches.filter(Boolean).length / matches.length).toBeGreaterThanOrEqual(0.7);
  });
});
