import { limits } from "@affray/shared/limits";
import { expect, test } from "vitest";
import { plainImage } from "../../testing/uploads.ts";
import { storableMap, storablePicture } from "./image-store.ts";

const thin = (width) => plainImage(width, 32).png().toBuffer();

test("a small file that claims to be very wide is refused by its header", async () => {
  const file = await thin(48);
  file.writeUInt32BE(983_088, file.indexOf("IHDR") + 4);
  const error = { code: "too-large", message: expect.stringContaining("65,535 pixels on a side") };
  expect(await storableMap(file)).toEqual({ error });
  expect(await storablePicture(file, limits.imagePixels)).toEqual({ error });
});

test("an image of the greatest width is kept", async () => {
  expect(await storableMap(await thin(limits.imageSide))).toMatchObject({ width: limits.imageSide, height: 32 });
});
