import { concerning, isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { notAnImage, type StorableImage, storableMap } from "../images/image-store.ts";
import { looksLikeJson, parseJson, textOf } from "./text.ts";
import { readUniversalVtt, type UniversalMap } from "./universal-vtt.ts";

/** A plain image has no `layout`. */
export interface MapFile {
  image: StorableImage | undefined;
  layout: Pick<UniversalMap, "board" | "extent" | "walls" | "lights"> | undefined;
  notes: string[];
}

const notAMap = refuse(
  "invalid",
  "A map is a PNG, JPEG or WebP image, or a Universal VTT file (.dd2vtt, .uvtt or .df2vtt). That file is none of them.",
);

export async function readMapFile(bytes: Uint8Array, withObjects: boolean): Promise<MapFile | Refusal> {
  const plain = await storableMap(bytes);
  if (!isRefusal(plain)) return { image: plain, layout: undefined, notes: plain.notes };
  if (plain !== notAnImage) return plain;

  const text = textOf(bytes);
  const parsed = looksLikeJson(text) ? parseJson(text) : notAMap;
  const map = isRefusal(parsed) ? parsed : readUniversalVtt(parsed.json, withObjects);
  if (isRefusal(map)) return map;
  const { image: embedded, notes, ...layout } = map;
  const image = embedded && (await storableMap(embedded));
  if (isRefusal(image)) return concerning('The map\'s "image"', image);
  return { image, layout, notes: [...notes, ...(image?.notes ?? [])] };
}
