import sharp, { type Sharp } from "sharp";

// libvips reads many formats, SVG among them. Only these three ever get to a decoder.
sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({ operation: ["VipsForeignLoadPngBuffer", "VipsForeignLoadJpegBuffer", "VipsForeignLoadWebpBuffer"] });
sharp.cache(false);

/** The longest side of a map as it is served: the most that every phone can show. */
export const mapSide = 4096;
export const pictureSide = 256;

/** What shows through a transparent map, and what replaces a hidden part of one. */
export const blank = { r: 24, g: 24, b: 24 };

export function decode(bytes: Uint8Array, limitInputPixels: number | false): Sharp {
  return sharp(bytes, { autoOrient: true, failOn: "error", limitInputPixels });
}

export function asMap(image: Sharp): Sharp {
  return image.flatten({ background: blank }).resize(mapSide, mapSide, { fit: "inside", withoutEnlargement: true });
}

/** A tall picture is a portrait, with its head at the top. A wide one keeps its middle. */
export function asPicture(image: Sharp): Sharp {
  return image.resize(pictureSide, pictureSide, { position: "top" }).webp({ quality: 88 });
}
