// Playwright drives only its own builds of these two, so they are spoken to in WebDriver.
import { once } from "node:events";
import { freePort } from "@affray/server/testing/ports";
import { Program, scratchFolder } from "@affray/server/testing/programs";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";

class TestProgram extends Program {
  /** Runs until the test ends, and gives the text that `ready` matches. */
  static start(program, args, env, ready) {
    const running = new TestProgram();
    onTestFinished(() => running.stop("SIGTERM"));
    return running.run(program, args, { HOME: scratchFolder(), ...env }, ready);
  }
}

/** Real keystrokes and presses, which both protocols describe alike. */
function inputBy(perform) {
  const act = (type, actions) => perform([{ type, id: type, actions }]);
  const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  return {
    type: (text) => act("key", [...text].flatMap(stroke)),
    press: (from, to = from) =>
      act("pointer", [moveTo(from), { type: "pointerDown", button: 0 }, moveTo(to), { type: "pointerUp", button: 0 }]),
  };
}

const callOf = (script, argument) => `(${script})(${JSON.stringify(argument)})`;

export async function openFirefox() {
  const args = ["--headless", "--no-remote", "--profile", scratchFolder(), "--remote-debugging-port", "0"];
  const address = await TestProgram.start("firefox-esr", args, {}, /(?<=BiDi listening on )\S+/);
  const socket = new WebSocket(`${address}/session`).on("message", (text) => {
    const message = JSON.parse(text);
    socket.emit(`answer ${message.id}`, message);
  });
  await once(socket, "open");
  let lastId = 0;
  async function send(method, params) {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const [{ result, error, message }] = await once(socket, `answer ${lastId}`);
    if (error || result.type === "exception") throw new Error(`${method}: ${message ?? result.exceptionDetails.text}`);
    return result;
  }
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.setViewport", { context, viewport: { width: 1440, height: 900 } });
  return {
    ...inputBy((actions) => send("input.performActions", { context, actions })),
    visit: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(script, argument) {
      const expression = `JSON.stringify(${callOf(script, argument)})`;
      const { result } = await send("script.evaluate", { expression, target: { context }, awaitPromise: false });
      return JSON.parse(result.value);
    },
  };
}

export async function openWebKit() {
  const display = await TestProgram.start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x1000x24"], {}, /^\d+$/);
  const port = await freePort();
  // With no graphics card, compositing is slow. The driver prints nothing when it is ready.
  const env = { DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  await TestProgram.start("sh", ["-c", `echo started; exec WebKitWebDriver --port=${port}`], env, /started/);
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await expect.poll(() => call("GET", "/status")).toMatchObject({ ready: true });
  const { sessionId } = await call("POST", "/session", { capabilities: {} });
  onTestFinished(() => call("DELETE", `/session/${sessionId}`));
  const send = (path, body) => call("POST", `/session/${sessionId}/${path}`, body);
  await send("window/rect", { width: 1440, height: 940 });
  return {
    ...inputBy((actions) => send("actions", { actions })),
    visit: (url) => send("url", { url }),
    evaluate: (script, argument) => send("execute/sync", { script: `return ${callOf(script, argument)}`, args: [] }),
  };
}
