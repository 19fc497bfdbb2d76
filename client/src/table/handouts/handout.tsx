import "./handouts.css";
import type { HandoutView } from "@affray/shared/protocol/table-talk";
import type { JSX } from "preact";
import { Prose } from "../../design/long-text.tsx";
import { useRoomImage } from "../room-image.ts";

/** What a handout shows, under whatever gives its title. It needs no connection. */
export function Handout({ title, text, image }: HandoutView): JSX.Element {
  const url = useRoomImage(image);
  return (
    <>
      {image &&
        (url ? <img class="handout-picture" src={url} alt={title} /> : <p class="muted">The picture has not come.</p>)}
      {text && <Prose text={text} />}
    </>
  );
}
