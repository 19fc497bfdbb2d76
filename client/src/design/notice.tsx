import type { ComponentChildren, JSX } from "preact";

export function Wordmark(): JSX.Element {
  return (
    <a class="wordmark" href="/">
      <img src="/icon.svg" alt="" width={28} height={28} />
      Affray
    </a>
  );
}

/** A whole page that holds one card. */
export function Notice({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <main class="notice">
      <div class="card stack">
        <Wordmark />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
