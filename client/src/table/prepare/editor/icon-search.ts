/** People, beasts, monsters and machines. They are shown before anything is typed, and win a tie. */
export const figures = `
  swordman swordwoman barbarian bowman pikeman visored-helm viking-head dwarf-face woman-elf-face wizard-face
  witch-face monk-face nun-face sun-priest hooded-figure hooded-assassin cultist bandit pirate-captain ninja-head
  spy doctor-face police-officer-head brodie-helmet gas-mask astronaut-helmet cyborg-face goblin-head orc-head ogre
  troll lizardman minotaur werewolf vampire-dracula shambling-zombie skeleton mummy-head ghost spectre imp
  daemon-skull gargoyle rock-golem slime dragon-head hydra wolf-head hound bear-head rat bat snake spider-alt
  horse-head carnivorous-plant battle-mech battle-tank apc truck`
  .trim()
  .split(/\s+/);

/** What a table may call a creature that the set has under another word. */
const otherWords = new Map(
  Object.entries({
    "shambling-zombie": "ghoul undead wight revenant",
    spectre: "wraith specter phantom shade banshee",
    "crowned-skull": "lich necromancer",
    "wizard-face": "mage sorcerer sorceress magician",
    "sun-priest": "cleric acolyte",
    "visored-helm": "knight paladin guard",
    swordman: "fighter warrior mercenary",
    bowman: "ranger hunter scout",
    "hooded-assassin": "thief rogue",
    bandit: "thug brigand smuggler raider",
    "brodie-helmet": "soldier trooper sergeant",
    lizardman: "kobold lizardfolk",
    "goblin-head": "hobgoblin",
    "hyena-head": "gnoll",
    "daemon-skull": "demon fiend",
    slime: "ooze jelly",
    hound: "dog",
  }).flatMap(([icon, words]) => words.split(" ").map((word) => [word, icon] as const)),
);

const smallWords = ["the", "of", "a", "an", "and"];

function wordsIn(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}|['’]s\b/gu, "");
  const words = plain.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return words.filter((word) => !smallWords.includes(word));
}

function isMeantBy(word: string, icon: string): boolean {
  const forms = [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ves$/, "f")];
  return forms.some((form) => otherWords.get(form) === icon || `-${icon}-`.includes(`-${form}-`));
}

function bestFirst(icons: readonly string[], fitOf: (icon: string) => number): string[] {
  const likenessOf = (icon: string): number => (figures.includes(icon) ? 2 : Number(/-(head|face)$/.test(icon)));
  return icons
    .map((icon) => ({ icon, fit: fitOf(icon) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || likenessOf(b.icon) - likenessOf(a.icon) || a.icon.length - b.icon.length)
    .map(({ icon }) => icon);
}

/** The icons that have any of the words, or a part of one, in their names. */
export function searchIcons(icons: readonly string[], search: string): string[] {
  const words = wordsIn(search);
  if (words.length === 0) return figures;
  const fitOf = (word: string, icon: string): number => (isMeantBy(word, icon) ? 3 : Number(icon.includes(word)));
  return bestFirst(icons, (icon) => words.reduce((sum, word) => sum + fitOf(word, icon), 0));
}

/** The icons for a creature's name. A later word counts for more, since a Cave Bear is a bear. */
export function iconsFor(icons: readonly string[], name: string): string[] {
  const words = wordsIn(name).filter((word) => /^\p{L}{3}/u.test(word));
  return bestFirst(icons, (icon) => {
    const fit = words.reduce((sum, word, place) => sum + (isMeantBy(word, icon) ? place + 1 : 0), 0);
    // A Goblin Chief is still a goblin.
    return fit > 0 && figures.includes(icon) ? fit + words.length : fit;
  });
}
