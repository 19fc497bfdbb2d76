/**
 * Chains of walls as people and map makers draw them: along the grid, through squares' centres and anywhere at all,
 * with joints that meet, all but meet or overlap, and with windows, low walls, and doors laid along them.
 */
export function randomWalls(dice, side) {
  const pick = (list) => list[dice.roll(list.length) - 1];
  const between = (low, high, step) => low + (dice.roll(Math.round((high - low) / step) + 1) - 1) * step;
  const walls = [];
  for (let chains = dice.roll(9); chains > 0; chains--) {
    const step = pick([1, 1, 0.5, 0.5, 0.25, 0.1, 0.001]);
    const stride = pick([1, 3, 3, 12]);
    let from = [between(0, side, step), between(0, side, step)];
    for (let links = dice.roll(7); links > 0; links--) {
      const [dx, dy] = [between(-stride, stride, step), between(-stride, stride, step)];
      const to = pick([
        [from[0] + dx, from[1]],
        [from[0], from[1] + dy],
        [from[0] + dx, from[1] + dx],
        [from[0] + dx, from[1] + dy],
      ]);
      if (String(to) === String(from)) continue;
      const kind = pick([
        {},
        {},
        {},
        {},
        {},
        { door: true },
        { door: true, open: true },
        { window: true },
        { low: true },
      ]);
      walls.push({ from, to, ...kind });
      if (dice.roll(6) === 1) {
        const along = (share) => [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * share);
        walls.push({ from: along(0.25), to: along(pick([0.5, 0.75, 1])), door: true, open: dice.roll(3) > 1 });
      }
      from = dice.roll(3) === 1 ? to.map((value) => value + between(-0.12, 0.12, 0.01)) : to;
    }
  }
  return walls;
}
