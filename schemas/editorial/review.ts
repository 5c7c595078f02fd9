import { z } from "zod";
import { correctionShape } from "../correction.js";
import { inScope, named, typedName } from "./parts.js";

export const suggestionShape = z.object({
  id: z.string(),
  type: z.enum(["duplicate", "doubtful-character", "unsure-persona", "unsure-relationship"]),
  ...inScope,
  characters: z.array(z.object(named)).describe("whom it is about"),
  question: z.string().describe("to be answered yes or no"),
  reason: z.string(),
  correction: correctionShape.describe("what accepting it publishes"),
});

export type Suggestion = z.output<typeof suggestionShape>;

export const decisionShape = z.strictObject({
  id: typedName,
  decision: z.enum(["accept", "dismiss", "restore"]).describe("`restore` takes a dismissal back"),
});

export type Decision = z.output<typeof decisionShape>;

export const dismissalShape = z.object({
  id: z.string(),
  scope: z.string(),
  question: z.string(),
  time: z.iso.datetime(),
});

export type ListedDismissal = z.output<typeof dismissalShape>;
