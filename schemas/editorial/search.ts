import { z } from "zod";
import { kind } from "./parts.js";

export const matchShape = z.object({
  type: z.enum(["series", "persona", "work", "character"]),
  name: z.string(),
  character: z.string().nullable().describe("a character's key"),
  context: z.string().nullable().describe("the series or work that it is in, or a year"),
  scope: z.string().nullable(),
  kind: kind.nullable(),
  document: z.string().nullable(),
  persona: z.int().nullable(),
});

export type Match = z.output<typeof matchShape>;
