import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { AreaView } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { memo } from "../../design/memo.ts";
import { Caption } from "./caption.tsx";
import { edgePath, regionPath } from "./outlines.ts";

export function nameOfCloud({ smoke, profile }: AreaView): string {
  return [smoke && "Smoke", profile].filter(Boolean).join(": ");
}

export const Cloud = memo(({ ruleset, area }: { ruleset: Ruleset; area: AreaView }) => {
  const { squares, smoke, profile, secret } = area;
  const colour = Object.entries(ruleset.typeColours ?? {}).find(([type]) => profile.includes(type))?.[1];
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
