import { limits } from "@affray/shared/limits";
import sharp from "sharp";
import { blankOut, channels, hiddenPixels, type Pixels, type Visible } from "./blanking.ts";
import { asHandout, asMap, asPicture, decode } from "./decoder.ts";

export interface Rendered {
  type: "image/jpeg" | "image/webp";
  bytes: Uint8Array;
}

export async function renderPicture(stored: Uint8Array, id: string): Promise<Rendered> {
  const shape = id.startsWith("handout-") ? asHandout : asPicture;
  return { type: "image/webp", bytes: await shape(decode(stored, limits.imagePixels)).toBuffer() };
}

export async function decodeMap(stored: Uint8Array): Promise<Pixels> {
  const { data, info } = await asMap(decode(stored, limits.imagePixels)).raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** JPEG, because a player is waiting for it, and WebP takes ten times as long. */
export async function renderPixels({ data, width, height }: Pixels): Promise<Rendered> {
  const bytes = await sharp(data, { raw: { width, height, channels } }).jpeg({ quality: 85 }).toBuffer();
  return { type: "image/jpeg", bytes };
}

export async function renderMap(stored: Uint8Array, visible: Visible | undefined): Promise<Rendered> {
  const pixels = await decodeMap(stored);
  if (visible) blankOut(pixels, hiddenPixels(pixels, visible));
  return renderPixels(pixels);
}
