// Foundry's files only point to the rulebook's glossary, so its common entries are summed up here.

const strikeBack = "A Strike at a foe in reach that moves. The GM calls it for a shot or a manipulate action.";
const voidHealing = "Void heals it and vitality harms it. Healing for the living does nothing for it.";

const summaries = new Map(
  Object.entries({
    AllAroundVision: "It sees every way at once, so nobody flanks it.",
    AquaticAmbush:
      "From hiding in water, it goes up to its swim Speed and 10 feet more at a creature this near that has not noticed it, and Strikes it off-guard.",
    AttackOfOpportunity: strikeBack,
    AtWillSpells: "Spells marked as at will never run out.",
    Aura: "It affects whoever is within the given distance.",
    Buck: "Whoever mounts or commands it against its will makes the Reflex save, or is thrown off and lands prone.",
    CatchRock: "With a hand free, it has +4 AC against a thrown rock, and catches one that misses.",
    ChangeShape: "It takes one of its other forms, and keeps it for as long as it likes.",
    ConstantSpells: "Spells marked as constant are always on, and it can recast one that is ended.",
    Constrict: "Each creature that it holds takes this damage, with a basic Fortitude save.",
    Coven: "With two or more others of its coven, it can cast the coven's spells.",
    Darkvision: "It sees in the dark, without colour.",
    Engulf:
      "It Strides at double speed through others. Each that fails the Reflex save is held inside it, slowed and without air, and takes the damage then and on each of its turns, until it escapes or cuts its way out.",
    FastHealing: "It regains this many Hit Points as each of its turns starts.",
    Ferocity: "At 0 Hit Points it stays up with 1, and is wounded one step more. At wounded 3 this stops working.",
    FrightfulPresence:
      "An enemy that starts its turn this near makes the Will save: frightened 1 on a success, 2 on a failure and 4 on a critical failure. It is then immune for a minute.",
    Grab: "After a hit with a Strike that lists it, an Athletics check against the target's Fortitude DC grabs the target. The GM rules on a critical success, which restrains, and on the action each turn that keeps the hold.",
    GreaterConstrict:
      "Each creature that it holds takes this damage, with a basic Fortitude save. One that fails passes out; one that succeeds is safe from that for a minute.",
    GreaterDarkvision: "It sees in any darkness, even a magical one.",
    ImprovedGrab:
      "As it hits with a Strike that lists this, it can try to Grab for no action. The GM rules on a critical success, which restrains, and on the action each turn that keeps the hold.",
    ImprovedKnockdown: "As it hits with a Strike that lists this, it can try a Knockdown for no action.",
    ImprovedPush: "As it hits with a Strike that lists this, it can try to Push for no action.",
    Knockdown:
      "After a hit with a Strike that lists it, an Athletics check against the target's Reflex DC knocks the target prone.",
    Lifesense: "It senses the living and the undead within this distance.",
    LightBlindness: "Sudden bright light blinds it until its next turn ends, and dazzles it from then on.",
    LowLightVision: "Dim light is as good as bright to it.",
    NegativeHealing: voidHealing,
    Pull: "After a hit with a Strike that lists it, an Athletics check against the target's Fortitude DC drags the target nearer: 5 feet, unless another distance is given.",
    Push: "After a hit with a Strike that lists it, an Athletics check against the target's Fortitude DC shoves the target away: 5 feet unless another distance is given, and twice as far on a critical success.",
    ReactiveStrike: strikeBack,
    Regeneration:
      "It regains this many Hit Points as each of its turns starts, and cannot die meanwhile. Damage of a listed kind stops that until its next turn ends.",
    Rend: "After two hits running on one foe with this Strike in a turn, it deals that Strike's damage once more.",
    Scent: "It smells creatures within this distance.",
    ShieldBlock:
      "With its shield raised, it takes the shield's Hardness off physical damage from an attack. It and the shield both take the rest.",
    Stench:
      "A creature that enters this aura or starts its turn there makes the Fortitude save: sickened 1 on a failure, and on a critical failure slowed 1 until that ends. A success makes it immune for a minute. Inside, saves against disease and to end sickness are at -2.",
    SwallowWhole:
      "An Athletics check against the Reflex DC of a creature in its jaws, of this size at most, swallows it. The victim is held, slowed and without air, and takes the damage then and on each of its turns, until it escapes or deals the Rupture number in one cut.",
    SwarmMind: "Mental effects that pick out single creatures do nothing to it. Those that fill an area work.",
    Telepathy: "It speaks mind to mind, within this distance, with any creature that shares a language.",
    ThrowRock: "It picks up a rock and throws it as a ranged Strike.",
    Trample:
      "It Strides at double speed over creatures of this size at most. Each takes this Strike's damage once, with a basic Reflex save.",
    Tremorsense: "It feels whatever moves on the same ground within this distance.",
    VoidHealing: voidHealing,
    Wavesense: "It feels whatever moves in the same water within this distance.",
  }),
);

/** `key` is the last word of a pointer, such as `ImprovedGrab`. */
export function glossaryWords(key: string): string {
  return summaries.get(key) ?? `See "${key.replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")}" in the rulebook.`;
}
