import { contains, regionWhere } from "@affray/shared/board/region";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { plainImage } from "../../testing/uploads.ts";
import { blankOut, hiddenPixels } from "./blanking.ts";
import { storableMap } from "./image-store.ts";
import { renderMap } from "./rendering.ts";

test("a pixel is blanked exactly when part of it is under fog or off the board, at any size and alignment", () => {
  const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((count) => count / 4);
  const pixels = fc.integer({ min: 1, max: 24 });
  const image = fc.record({ x: quarters(-3, 3), y: quarters(-3, 3), width: quarters(1, 9), height: quarters(1, 9) });
  const covered = fc.array(fc.boolean(), { minLength: 25, maxLength: 25 });
  const property = fc.property(pixels, pixels, image, covered, (width, height, image, covered) => {
    const fog = regionWhere({ left: 0, top: 0, right: 4, bottom: 4 }, ([x, y]) => covered[y * 5 + x]);
    const data = Buffer.alloc(width * height * 3, 255);
    blankOut({ data, width, height }, hiddenPixels({ width, height }, { width: 5, height: 5, unknown: fog, image }));
    const squaresUnder = (pixel, start, extent, count) => {
      const [from, to] = [pixel, pixel + 1].map((edge) => (start * count + edge * extent) / count);
      return Array.from({ length: Math.ceil(to) - Math.floor(from) }, (_, index) => Math.floor(from) + index);
    };
    const wanted = Array.from({ length: width * height }, (_, index) =>
      squaresUnder(index % width, image.x, image.width, width).some((x) =>
        squaresUnder(Math.floor(index / width), image.y, image.height, height).some(
          (y) => Math.min(x, y) < 0 || Math.max(x, y) > 4 || contains(fog, [x, y]),
        ),
      ),
    );
    expect(wanted.map((_, index) => data[index * 3] !== 255)).toEqual(wanted);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  { width: 500, served: 500 },
  { width: 4_130, served: 4_096 },
  { width: 15_000, served: 4_096 },
])(
  "what lies under fog makes no difference to a player's copy of a map $width pixels wide",
  async ({ width, served }) => {
    const square = width / 10;
    const visible = { width: 10, height: 1, unknown: [[0, 3, 6]], image: { id: "", x: 0, y: 0, width: 10, height: 1 } };
    const [dark, light] = await Promise.all(
      ["#000", "#fff"].map(async (secret) => {
        const input = await plainImage(4 * square, 40, secret)
          .png()
          .toBuffer();
        const upload = await plainImage(width, 40)
          .composite([{ input, left: 3 * square, top: 0 }])
          .png()
          .toBuffer();
        const { bytes } = await storableMap(upload);
        return { player: (await renderMap(bytes, visible)).bytes, gm: (await renderMap(bytes, undefined)).bytes };
      }),
    );
    expect(dark.gm.equals(light.gm)).toBe(false);
    expect(dark.player.equals(light.player)).toBe(true);
    expect((await sharp(dark.player).metadata()).width).toBe(served);
  },
);

test.each([
  { kind: "grey", make: (image) => image.toColourspace("b-w").png() },
  { kind: "16-bit with alpha", make: (image) => image.ensureAlpha().toColourspace("rgb16").png() },
  { kind: "CMYK", make: (image) => image.toColourspace("cmyk").jpeg() },
  { kind: "turned by its EXIF", make: (image) => image.rotate(90).withMetadata({ orientation: 8 }).jpeg() },
])("a map that is $kind is blanked in the right place", async ({ make }) => {
  const { bytes } = await storableMap(await make(plainImage(64, 32, "#fff")).toBuffer());
  const image = { id: "", x: 0, y: 0, width: 2, height: 1 };
  const rendered = await renderMap(bytes, { width: 2, height: 1, unknown: [[0, 1, 1]], image });
  const { data, info } = await sharp(rendered.bytes).raw().toBuffer({ resolveWithObject: true });
  expect([info.width, data[(30 * 64 + 8) * 3] > 200, data[(30 * 64 + 56) * 3] < 40]).toEqual([64, true, true]);
});
