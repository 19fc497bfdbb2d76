/** Past one of these, the answer is a `too-large` or `rate-limited` refusal that names it. */
export const limits = {
  combatants: 500,
  clouds: 200,
  walls: 20_000,
  lights: 2_000,
  /** Squares crossed by all the walls of scenes with fog or the party's sight, which must be cut up square by square. */
  foggedWallSquares: 300_000,
  scenes: 50,
  boardSide: 300,
  combatantSize: 10,
  weapons: 30,
  defences: 100,
  materials: 100,
  extraTypes: 100,
  conditions: 200,
  abilities: 200,
  resources: 100,
  abilityText: 8_000,
  targets: 50,
  tags: 20,
  /** In one list. So are `tests` and `modifiers`. */
  steps: 20,
  tests: 10,
  modifiers: 20,
  stages: 10,
  /** Steps within steps, as a sheet writes them. */
  stepDepth: 5,
  /** Steps that set off steps, as a command runs them. */
  stepChain: 20,
  /** In the setting `conditions`. */
  conditionRules: 100,
  /** Of one condition as JSON, since each bearer keeps a copy of one that was written in place. */
  conditionLength: 4_000,
  requests: 5,
  seats: 100,
  spectators: 2_000,
  pathSquares: 600,
  hitsPerCommand: 5_000,
  /** Past this, the reactions that would ask go unused. */
  promptsPerCommand: 100,
  /** Reactions set off by reactions, one after another. */
  reactionChain: 50,
  /** See work-budget.ts. */
  workBudget: 8_000_000,
  /** The commands that one answer to `options` lists. */
  options: 500,
  /** The trials behind the odds in one answer to `preview`, and the CPU time after which costly ones are cut short. */
  previewTrials: 3_000,
  previewOddsMs: 500,
  /** Autoplay weighs so many of the nearest foes, and as many friends. */
  autoplayTargets: 8,
  /** The moves and deeds that it plans in one turn. */
  autoplaySteps: 16,
  /** The latest deeds that a combatant remembers to have tried in vain. */
  autoplayLessons: 32,
  /** The squares that it compares for one deed, and those that it searches for a way to a foe. */
  autoplayPlaces: 1_500,
  autoplaySearch: 20_000,
  /** For trying deeds out in one turn, and as much for searching the board, in the units of `workBudget`. */
  autoplayWork: 4_000_000,
  forecastFights: 10_000,
  forecastRounds: 50,
  forecastCombatants: 100,
  forecastMinutes: 10,
  forecastsAtOnce: 8,
  batchCommands: 500,
  commandBytes: 192 * 1024,
  /** Well under what an export may hold, since a command is stored some levels down in its entry. */
  commandDepth: 32,
  frameBytes: 256 * 1024,
  mapBytes: 50 * 2 ** 20,
  rosterBytes: 10 * 2 ** 20,
  rosterTextBytes: 2 ** 20,
  /** In a creature from Foundry: its items, the entries of any other list, and the characters of one field. */
  foundryItems: 500,
  foundryList: 200,
  foundryText: 100_000,
  /** The damage types and materials that one such creature may ask of a table. */
  foundryWords: 40,
  /** In one file. */
  foundryCreatures: 200,
  /** In each of its lists. */
  libraryEntries: 2_000,
  /** Without its pictures, which are the table's images. */
  libraryBytes: 16 * 2 ** 20,
  /** A rules file too. */
  libraryFileBytes: 150 * 2 ** 20,
  /** In a rules file. */
  settingsBytes: 2 ** 20,
  pictureBytes: 20 * 2 ** 20,
  imagePixels: 150_000_000,
  imageSide: 65_535,
  /** In one answer, so that a slow link shows a map piece by piece. */
  tilesAtOnce: 32,
  tileCursorLength: 4_000,
  uploadValues: 1_000_000,
  uploadsAtOnce: 4,
  profileLength: 500,
  dice: 200,
  dieSides: 1_000,
  number: 1_000_000,
  nameLength: 80,
  chatLength: 2_000,
  /** A pinned note, a handout's text, or a combatant's notes. */
  noteLength: 5_000,
  handouts: 100,
  /** On one scene: the GM's, and as many for the players together. */
  drawings: 300,
  drawingsPerSeat: 100,
  strokePoints: 400,
  logPage: 500,
  commandsPerSecond: 20,
  commandBurst: 60,
  readsPerSecond: 100,
  /** For the GM, each seat, and all spectators together. */
  waitingReads: 5_000,
  roomsPerMinute: 30,
  seatsPerMinute: 2,
  seatBurst: 20,
  /** Players asking for their seats back, at one table. */
  returns: 50,
  returnsPerAddress: 10,
  /** How long such a request lasts once its sender has stopped repeating it. */
  returnMinutes: 10,
  tablePage: 50,
  /** How many times the sockets that it may hold with one link an address may hold in all. */
  fullLinksPerAddress: 10,
  /** The part of a table's storage that one seat may fill in `allowanceHours`. See allowances.ts. */
  allowanceShare: 0.02,
  allowanceHours: 6,
  leastAllowanceBytes: 512 * 1024,
  allowancesPerTable: 5,
  /** What each public command of the GM's gives back to each seat. */
  renewalBytes: 32 * 1024,
  streamsPerToken: 20,
  streamBacklogBytes: 2 ** 20,
  importLineBytes: 64 * 2 ** 20,
  importLineValues: 6_000_000,
  importMemoryBytes: 2 ** 30,
  importSeconds: 120,
  /** An import may fall at most `importSeconds` behind this pace. */
  importBytesPerSecond: 40_000,
  importsAtOnce: 3,
  gameModuleBytes: 2 ** 20,
  /** Past its cap, a table may take half as much again, and at most this, for undoing and removing things. */
  storageReserveBytes: 64 * 2 ** 20,
  /** The share of its cap from which a table's GM is warned. */
  storageWarning: 0.8,
} as const;
