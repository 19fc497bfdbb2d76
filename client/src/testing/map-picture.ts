/** For each square, whether the page holds the pixel at its middle, whatever is drawn over it. The map must be bright. */
export function mapHeldAt(page, ...squares) {
  return page.locator("[data-world]").evaluate(async (world, squares) => {
    const canvas = new OffscreenCanvas(1_000, 1_000).getContext("2d");
    const tiles = [...world.querySelectorAll(".map-picture image")].map((tile) => ({
      image: Object.assign(new Image(), { src: tile.getAttribute("href") }),
      box: ["x", "y", "width", "height"].map((name) => tile[name].baseVal.value),
      toSquares: tile.parentNode.transform.baseVal.consolidate().matrix,
    }));
    await Promise.all(tiles.map(({ image }) => image.decode()));
    for (const { image, box, toSquares } of tiles) {
      canvas.setTransform(new DOMMatrix().scale(10).multiply(toSquares));
      canvas.drawImage(image, ...box);
    }
    return squares.map(([x, y]) => (canvas.getImageData(10 * x + 5, 10 * y + 5, 1, 1).data[0] > 100 ? "map" : "blank"));
  }, squares);
}
