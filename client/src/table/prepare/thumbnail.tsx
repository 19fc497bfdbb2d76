import { iconIn } from "@affray/shared/protocol/icons";
import type { JSX } from "preact";
import { useRoomImage } from "../room-image.ts";

/** The token picture of a creature that may be on no board, and so on no side. */
export function Thumbnail({ picture, alt }: { picture: string | undefined; alt: string }): JSX.Element | null {
  const url = useRoomImage(picture);
  return url ? (
    <img class={iconIn(picture) ? "prepare-picture emblem" : "prepare-picture"} src={url} alt={alt} />
  ) : null;
}
