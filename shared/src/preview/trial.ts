import { Play } from "../engine/play.ts";

/** A play that is thrown away. Its ids take no dice, which would only multiply the ways that the dice can fall. */
export class Trial extends Play {
  private ids = 0;

  override newId(): string {
    return `trial-${this.ids++}`;
  }
}
