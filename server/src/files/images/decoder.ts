import sharp, { type Sharp } from "sharp";
import { blankLevel, mapSide } from "./blanking.ts";

// libvips reads many formats, SVG among them. Only these three ever get to a decoder.
sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({ operation: ["VipsForeignLoadPngBuffer", "VipsForeignLoadJpegBuffer", "VipsForeignLoadWebpBuffer"] });
sharp.cache(false);

export const pictureSide = 256;
const handoutSide = 2048;

export function decode(bytes: Uint8Array, limitInputPixels: number | false): Sharp {
  return sharp(bytes, { autoOrient: true, failOn: "error", limitInputPixels });
}

export function asMap(image: Sharp): Sharp {
  const background = { r: blankLevel, g: blankLevel, b: blankLevel };
  return image.flatten({ background }).resize(mapSide, mapSide, { fit: "inside", withoutEnlargement: true });
}

/** A tall picture is a portrait, with its head at the top. A wide one keeps its middle. */
export function asPicture(image: Sharp): Sharp {
  return image.resize(pictureSide, pictureSide, { position: "top" }).webp({ quality: 88 });
}

/** The whole picture, at a size that fills a screen. */
export function asHandout(image: Sharp): Sharp {
  return image.resize(handoutSide, handoutSide, { fit: "inside", withoutEnlargement: true }).webp({ quality: 88 });
}
