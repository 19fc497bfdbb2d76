import { limits } from "@affray/shared/limits";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { Sharp } from "sharp";
import type { StoredImage } from "../../store/store.ts";
import { mapSide } from "./blanking.ts";
import { asHandout, asMap, asPicture, decode } from "./decoder.ts";
import { idOf } from "./image-id.ts";

export interface StorableImage extends StoredImage {
  /** In pixels, as it was uploaded. */
  width: number;
  height: number;
  notes: string[];
}

export const notAnImage = refuse("invalid", "That is not a PNG, JPEG or WebP image.");
const damaged = refuse("invalid", "That image is damaged or cut short.");

export async function storableMap(upload: Uint8Array): Promise<StorableImage | Refusal> {
  // With no chroma subsampling, each block of 8 x 8 pixels is compressed alone, which blanking relies on.
  const shrink = (image: Sharp): Sharp => asMap(image).jpeg({ quality: 92, chromaSubsampling: "4:4:4" });
  const read = await convert(upload, limits.imagePixels, shrink);
  if (isRefusal(read)) return read;
  const { width, height } = read;
  const isShrunk = Math.max(width, height) > mapSide;
  const bytes = isShrunk ? read.bytes : upload;
  const notes = isShrunk
    ? [`Scaled the ${width} x ${height} image down to ${mapSide} pixels, so that phones can show it.`]
    : [];
  return { id: idOf("map", bytes), bytes, width, height, notes };
}

export async function storablePicture(upload: Uint8Array, mostPixels: number): Promise<StorableImage | Refusal> {
  const read = await convert(upload, mostPixels, asPicture);
  return isRefusal(read) ? read : { ...read, id: idOf("picture", read.bytes), notes: [] };
}

export async function storableHandout(upload: Uint8Array): Promise<StoredImage | Refusal> {
  const read = await convert(upload, limits.imagePixels, asHandout);
  return isRefusal(read) ? read : { id: idOf("handout", read.bytes), bytes: read.bytes };
}

async function convert(
  upload: Uint8Array,
  mostPixels: number,
  steps: (image: Sharp) => Sharp,
): Promise<Pick<StorableImage, "bytes" | "width" | "height"> | Refusal> {
  if (upload.length === 0) return notAnImage;
  const header = await decode(upload, false)
    .metadata()
    .catch(() => undefined);
  if (!header) return notAnImage;
  const { width, height } = header.autoOrient;
  if (width * height > mostPixels) {
    return refuse(
      "too-large",
      `An image may be at most ${mostPixels / 1e6} megapixels, and that one is ${width} x ${height}.`,
    );
  }
  // The decoder sets aside whole rows before it reads any, so a long, thin image takes far more memory than its area.
  if (Math.max(width, height) > limits.imageSide) {
    const most = `${limits.imageSide.toLocaleString("en")} pixels on a side`;
    return refuse("too-large", `An image may be at most ${most}, and that one is ${width} x ${height}.`);
  }
  const bytes = await steps(decode(upload, mostPixels))
    .toBuffer()
    .catch(() => undefined);
  return bytes ? { bytes, width, height } : damaged;
}
