const orphanCheckMs = 100;

/** Settles when this process should stop: on Ctrl+C, a service manager's signal, or the closing of its terminal. */
export function askedToStop(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
    // npm passes a signal only to the shell that it started, and dash dies of it without passing it on.
    if (!["start", "share", "npx"].includes(process.env.npm_lifecycle_event ?? "")) return;
    const shell = process.ppid;
    setInterval(() => process.ppid !== shell && resolve(undefined), orphanCheckMs).unref();
  });
}
