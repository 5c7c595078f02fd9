import { z } from "zod";
import { limits } from "../limits.js";

export const kind = z.enum(["script", "summary"]);

/** A name as a user types it. A scope or a walk-on's key may hold a document's id. */
export const typedName = z
  .string()
  .trim()
  .min(1)
  .max(limits.idLength + 2 * limits.nameLength);

export const corrected = z.array(z.string()).describe("the types of the editors' corrections that it follows");

export const inScope = {
  scope: z.string().describe("a series, or KIND:ID for a work that is in none"),
  scopeTitle: z.string().describe("the series, or the work's title and year"),
};

export const named = {
  character: z.string().describe("the character's key"),
  name: z.string().describe("the name that people use"),
};

export const withPersona = {
  persona: z.int().nullable().describe("null where there is no clear one"),
  personaName: z.string().nullable(),
  probability: z.number(),
};

export const quotationShape = z.object({
  text: z.string(),
  kind,
  document: z.string(),
  work: z.string().describe("what to call the document, such as S2E4 or a title"),
});

export type Quotation = z.output<typeof quotationShape>;
