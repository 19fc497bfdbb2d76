import type { AreaView } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { memo } from "../../design/memo.ts";
import { DamageWords } from "../log/typed-text.tsx";
import { Caption } from "./caption.tsx";
import { edgePath, regionPath } from "./outlines.ts";

export function nameOfCloud({ smoke, profile }: AreaView): string {
  return [smoke && "Smoke", profile].filter(Boolean).join(": ");
}

export const Cloud = memo(({ area }: { area: AreaView }) => {
  const { squares, smoke, profile, secret } = area;
  const colour = useContext(DamageWords)(profile).find((piece) => piece.colour)?.colour;
  const path = regionPath(squares);
  return (
    <g class={`cloud ${profile ? "harmful" : ""} ${secret ? "secret" : ""}`} style={{ "--cloud": colour }}>
      <path class="cloud-body" d={path} />
      {smoke && <path d={path} fill="url(#haze)" />}
      <path class="cloud-edge" d={edgePath(squares)} />
    </g>
  );
});

export function CloudCaption({ area: { squares, smoke, rounds, secret } }: { area: AreaView }): JSX.Element | null {
  const [top] = squares;
  if (!top) return null;
  return (
    <Caption at={[(top[1] + top[2] + 1) / 2, top[0] + 0.4]}>
      {secret && "Secret · "}
      {smoke ? "Smoke" : "Cloud"} · {plural(rounds, "round")}
    </Caption>
  );
}
