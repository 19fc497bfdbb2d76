import { z } from "zod";
import { cueSchema, passageSchema } from "../ledger/steps.ts";
import type { Member } from "../protocol/calls.ts";
import { logEntrySchema } from "../protocol/log.ts";
import { viewChangeSchema } from "../protocol/view.ts";
import { milestonesOf } from "./milestones.ts";
import {
  addSeatsOf,
  allForEachAudience,
  forEachAudience,
  type PerAudience,
  perAudienceSchema,
  valuesFor,
} from "./per-audience.ts";
import type { Report } from "./report.ts";
import { type Transition, viewChangesOf } from "./view-changes.ts";

const headingSchema = logEntrySchema
  .pick({ type: true, text: true, by: true, to: true, forced: true, turn: true, standing: true })
  .strict();
export type Heading = z.infer<typeof headingSchema>;

export const projectionSchema = z.object({
  heading: perAudienceSchema(headingSchema),
  ledger: z.array(perAudienceSchema(passageSchema)),
  cues: z.array(perAudienceSchema(cueSchema)),
  changes: z.array(perAudienceSchema(viewChangeSchema)),
});
/** What each audience saw of an entry. One with no heading saw nothing, and the entry is not in its log. */
export type Projection = z.infer<typeof projectionSchema>;

/** Fixes what each audience sees of a command. */
export function project(report: Report, transition: Transition, sender: Member): Projection {
  const ledger = allForEachAudience(report.passages, (passage, sees) => passage.viewFor(sees));
  const cues = allForEachAudience(report.cues, (cue, sees) => cue(sees));
  const changes = viewChangesOf(transition);
  const unspoken: PerAudience<object>[] = [...cues, ...changes];

  const by = sender.role === "player" ? { seat: sender.seat, name: sender.name } : { seat: null, name: "GM" };
  const insiders = addSeatsOf(ledger, addSeatsOf(unspoken, new Set(by.seat === null ? [] : [by.seat])));
  let isPublic = false;
  const heading = forEachAudience((sees, member): Heading | undefined => {
    const { text, lead, isSilent } = report.logTextFor(sees, valuesFor(ledger, member));
    // What the public sees is in every seat's log, and the GM and the sender see every entry.
    const isOwed = isPublic || member.role === "gm" || (member.role === "player" && member.seat === by.seat);
    if (isSilent && !isOwed && valuesFor(unspoken, member).length === 0) return undefined;
    if (member.role === "spectator") isPublic = true;
    const told: Heading = { type: lead?.type ?? "event", text };
    if (lead && sees(lead.whoKnowsSender)) told.by = by;
    if (lead?.to) told.to = lead.to;
    if (told.by && lead?.forced) told.forced = true;
    return Object.assign(told, milestonesOf(transition, sees, valuesFor(changes, member)));
  }, insiders);
  if (!heading) throw new Error("The GM sees every entry.");
  return { heading, ledger, cues, changes };
}

/** The seats that saw anything other than what the public did. */
export function insidersOf({ heading, ledger, cues, changes }: Projection): Set<string> {
  const seats = new Set<string>();
  for (const parts of [[heading], ledger, cues, changes]) addSeatsOf(parts, seats);
  return seats;
}
