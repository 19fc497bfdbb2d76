import { RoomState } from "@affray/shared/protocol/room-state";
import { readView } from "@affray/shared/protocol/state-mapping";
import { crimsonBlues } from "@affray/shared/rulesets/crimson-blues/index";
import { rulesets } from "@affray/shared/rulesets/index";
import { Fight, gm, spectator } from "@affray/shared/testing/fight";
import { playRandomFight } from "@affray/shared/testing/random-fight";
import { Protocol } from "@colyseus/core";
import { Callbacks, Decoder, MapSchema, Metadata, Schema } from "@colyseus/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AudienceState } from "./audience-state.ts";
import { PendingEntry } from "./pending-entry.ts";

/** The library's own decoder, given an audience's full state. */
function joinerOf(audience) {
  const decoder = new Decoder(new RoomState());
  decoder.decode(audience.fullState(), { offset: 1 });
  return decoder;
}

function patch(audience, decoder) {
  for (const frame of audience.catchUp())
    if (frame[0] === Protocol.ROOM_STATE_PATCH) decoder.decode(frame, { offset: 1 });
}

/** A plain copy of an instance, which only the library's callbacks keep current. */
function copyOf(callbacks, instance) {
  const copy = {};
  for (const field of Object.keys(Metadata.getFields(instance.constructor))) {
    callbacks.listen(instance, field, (value) => {
      if (value instanceof MapSchema) {
        const entries = {};
        copy[field] = entries;
        if (value !== instance[field]) return;
        callbacks.onAdd(instance, field, (child, key) => {
          if (Object.hasOwn(entries, key)) copy.addedTwice = key;
          entries[key] = child instanceof Schema ? copyOf(callbacks, child) : child;
        });
        callbacks.onChange(instance, field, (key, child) => {
          if (typeof child === "string") entries[key] = child;
        });
        callbacks.onRemove(instance, field, (_, key) => delete entries[key]);
      } else copy[field] = value instanceof Schema ? copyOf(callbacks, value) : value;
    });
  }
  return copy;
}

const asJson = (value) => JSON.parse(JSON.stringify(value));

test.each(rulesets)("in random fights of $name, patches, full states and callbacks all give the view", (ruleset) => {
  const property = fc.property(fc.noBias(fc.nat()), fc.constantFrom(1, 1, 7), (seed, gathered) => {
    const watchers = new Map();
    playRandomFight(ruleset, seed, 80, (send, { fight, players }) => {
      for (const member of [gm, spectator, players[0]].filter((each) => !watchers.has(each))) {
        const audience = new AudienceState(member, fight.view(member));
        const decoder = joinerOf(audience);
        watchers.set(member, { audience, decoder, copy: copyOf(Callbacks.get(decoder), decoder.state) });
      }
      if (send().error) return;
      for (const [member, { audience, decoder, copy }] of watchers) {
        audience.enqueue(new PendingEntry(fight.entries.at(-1)));
        if (fight.entries.length % gathered !== 0) continue;
        patch(audience, decoder);
        const joiner = joinerOf(audience);
        expect(asJson(readView(decoder.state))).toEqual(asJson(fight.view(member)));
        expect(joiner.state.toJSON()).toEqual(decoder.state.toJSON());
        expect(copy).toEqual(decoder.state.toJSON());
        // What has been removed is forgotten.
        expect(decoder.root.refs.size).toBe(joiner.root.refs.size);
      }
    });
  });
  fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true });
});

test("half a character in any text garbles nothing, and an id that held one can still be named", () => {
  const fight = new Fight(crimsonBlues);
  const audience = new AudienceState(gm, fight.view());
  const decoder = joinerOf(audience);
  fight.add("a\ud83d", [0, 0], { hp: 9, chp: 2 }, { name: "Vera \ud83d", side: "\ude00x" });
  audience.enqueue(new PendingEntry(fight.entries.at(-1)));
  patch(audience, decoder);
  const { combatants } = readView(decoder.state);
  expect(combatants).toMatchObject({
    "a\ufffd": { name: "Vera \ufffd", side: "\ufffdx", pools: { hp: { value: 9 } } },
  });
  expect(fight.refusal({ type: "remove", target: "a\ufffd" })).toBeUndefined();
});
