import timers from "node:timers";

// Test files share a process, and under a fake clock the later ones would only hang.
for (const name of ["setTimeout", "setInterval", "setImmediate"]) {
  if (globalThis[name] !== timers[name]) throw new Error(`An earlier test file left ${name} faked.`);
}
