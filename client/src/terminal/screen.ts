import { clearLine, createInterface, cursorTo, type Interface } from "node:readline";

export interface Streams {
  input: NodeJS.ReadableStream & { isTTY?: boolean };
  output: NodeJS.WritableStream & { isTTY?: boolean };
}

/** One line that can neither command the terminal, nor start another line, nor reorder what is around it. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r\p{Zl}\p{Zp}]/gu, " ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");
}

/** Lines in and lines out. All that the client prints goes through `print`, and so through `printable`. */
export class Screen {
  readonly #output: Streams["output"];
  readonly #reader: Interface;
  readonly #lines: AsyncIterator<string>;
  readonly #isInteractive: boolean;
  #isPrompting = false;

  constructor({ input, output }: Streams) {
    this.#output = output;
    this.#isInteractive = input.isTTY === true && output.isTTY === true;
    this.#reader = createInterface({ input, ...(this.#isInteractive && { output }) });
    // Whoever was reading has gone, as after `| head`.
    output.on("error", () => this.close());
    this.#lines = this.#reader[Symbol.asyncIterator]();
  }

  print(...lines: string[]): void {
    if (this.#isPrompting) {
      clearLine(this.#output, 0);
      cursorTo(this.#output, 0);
    }
    this.#output.write(lines.map((line) => `${printable(line)}\n`).join(""));
    if (this.#isPrompting) this.#reader.prompt(true);
  }

  ring(): void {
    if (this.#isInteractive) this.#output.write("\x07");
  }

  /** Undefined once the input has ended. */
  async read(prompt: string): Promise<string | undefined> {
    this.#isPrompting = this.#isInteractive;
    this.#reader.setPrompt(printable(prompt));
    if (this.#isPrompting) this.#reader.prompt(true);
    const { done, value } = await this.#lines.next();
    this.#isPrompting = false;
    return done ? undefined : value.trim();
  }

  /** Ctrl+C or Ctrl+D at a keyboard. Piped input ends before its lines have been dealt with, so it does not count. */
  onLeave(leave: () => void): void {
    if (this.#isInteractive) this.#reader.once("close", leave);
  }

  close(): void {
    this.#isPrompting = false;
    this.#reader.close();
  }
}
