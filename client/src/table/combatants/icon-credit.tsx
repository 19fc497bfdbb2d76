import type { JSX } from "preact";

/** The icons' licence asks for this wherever they are handed on. */
export function IconCredit(): JSX.Element {
  return (
    <small class="muted">
      Token icons made by Lorc, Delapouite and{" "}
      <a href="https://game-icons.net/about.html#authors" target="_blank" rel="noreferrer">
        others at game-icons.net
      </a>
      , recoloured, under{" "}
      <a href="https://creativecommons.org/licenses/by/3.0/" target="_blank" rel="noreferrer">
        CC BY 3.0
      </a>
      .
    </small>
  );
}
