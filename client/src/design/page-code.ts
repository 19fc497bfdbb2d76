import { type Refusal, refuse } from "@affray/shared/refusal";
import { unreachable } from "../connection/http-api.ts";

const retryMs = 2_000;
const patienceMs = 10_000;

function isServed(): Promise<boolean> {
  return fetch(location.pathname, { cache: "no-store", signal: AbortSignal.timeout(patienceMs) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** A reload during an outage would land on an error page, which never tries again. */
export async function reloadOnceServed(): Promise<never> {
  do await new Promise((resolve) => setTimeout(resolve, retryMs));
  while (!(await isServed()));
  location.reload();
  // The page runs on until the new one arrives, and its caller has nothing to go on with.
  return new Promise(() => {});
}

const fetched = new WeakSet<object>();

/** A browser remembers that an `import()` failed until the page is reloaded, so none is first tried during an outage. */
export async function fetchCode<Code>(load: () => Promise<Code>): Promise<Code | Refusal> {
  if (!fetched.has(load) && !(await isServed())) return unreachable;
  try {
    const code = await load();
    fetched.add(load);
    return code;
  } catch {
    return refuse("invalid", "This part of the page could not be fetched. Reload the page.");
  }
}
