import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText, readMarkup } from "./markup.ts";

test.each([
  ["@Damage[2d6[fire]] damage", "2d6 fire damage"],
  ["@Damage[(1d10+7)[bludgeoning]|options:area-damage]", "1d10+7 bludgeoning"],
  ["@Damage[3d6[acid],1d6[persistent,acid]]", "3d6 acid and 1d6 persistent acid"],
  ["@Damage[2[bleed]], @Damage[(3[splash])[acid]]", "2 persistent bleed, 3 acid splash"],
  ["@Damage[(ceil(@item.rank/2))d4[cold]]{Chill}", "Chill (2d4 cold)"],
  ["@Damage[(@actor.girth)d4[cold]]", "(girth)d4 cold"],
  ["regains @Damage[2d8[healing]] Hit Points", "regains 2d8 Hit Points"],
  ["@Check[reflex|dc:21|basic|options:area-effect] save", "DC 21 basic Reflex save"],
  ["@Check[type:will|dc:18|basic:false]", "DC 18 Will"],
  ["@Check[flat|dc:5], @Check[athletics|defense:reflex]", "DC 5 flat check, Athletics"],
  ["@Template[cone|distance:30] or @Template[type:burst|distance:10]{10 feet}", "30-foot cone or 10 feet"],
  ["@UUID[Compendium.pf2e.conditionitems.Item.Off-Guard]", "off-guard"],
  ["@UUID[Compendium.pf2e.conditionitems.Item.aB3dEfGh1jKlMnOp]{Sickened 2}", "sickened 2"],
  ["@UUID[Actor.aB3dEfGh1jKlMnOp], @Compendium[pf2e.spells-srd.Glow]", "a linked entry, Glow"],
  ["[[/gmr 1d4 #Recharge]]{1d4 rounds}, [[/r 2d6[fire]]], [[/r {1d6}[cold]]]", "1d4 rounds, 2d6 fire, 1d6 cold"],
  ["([[/act escape dc=19]])", "(Escape DC 19)"],
  ["@Localize[PF2E.NPC.Abilities.Glossary.MoonHowl]", 'See "Moon Howl" in the rulebook.'],
  ["<p><b>Trigger</b> It is hit; <b>Effect</b> It <b>bites</b>.</p>", "Trigger: It is hit;\nEffect: It bites."],
  ["<ul><li>salt &amp; iron</li><li>ash<script>alert(1)</script></li></ul>", "salt & iron\nash"],
  ['<table><tr><td>1</td><td>Red <span class="action-glyph">2</span></td></tr></table>', "1, Red (2 actions)"],
  ["<p>It glows.</p><p>@UUID[Compendium.pf2e.bestiary-effects.Item.Effect: Glow]</p>", "It glows."],
  ["<p>It dims. @UUID[Compendium.pf2e.spell-effects.Item.Spell Effect: Dim (Failure)]</p>", "It dims."],
])("%s reads as words", (html, words) => {
  expect(plainText(html, { "item.rank": 3 })).toBe(words);
});

test("a paragraph keeps its heading and its tags as values", () => {
  expect(readMarkup("<p><strong>Stage 1</strong> @Damage[1d4[poison]], @Check[will|dc:12|basic]</p>")).toEqual([
    {
      heading: "Stage 1",
      words: "1d4 poison, DC 12 basic Will",
      tags: [
        { kind: "damage", parts: [{ dice: "1d4", type: "poison" }] },
        { kind: "check", statistic: "will", dc: 12, basic: true },
      ],
    },
  ]);
});

test("no tag is left in the words, however broken the markup", () => {
  const scraps = ["@Damage[", "@Check[", "@UUID[", "[[/r ", "]", "]]", "{", "}", "(", "2d6", "|dc:", "<p>", "<b>", "x"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...scraps), { maxLength: 30 }), (pieces) => {
      expect(plainText(pieces.join(""))).not.toMatch(/@|\[\[|<\w/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
