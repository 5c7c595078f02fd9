import { z } from "zod";
import { KINDS } from "../kinds.js";
import { OPPOSITE_TRAIT } from "../traits.js";
import { corrected, inScope, named, quotationShape, typedName, withPersona } from "./parts.js";

const MOST_REPEATS = 8;

/** Given twice, both must hold. With commas, any one will do. */
const repeatable = (description: string) =>
  z
    .union([typedName, z.array(typedName).max(MOST_REPEATS)])
    .optional()
    .describe(description);

export const conditionsShape = z.strictObject({
  does: repeatable("a verb that they do"),
  undergoes: repeatable("a verb that is done to them"),
  is: repeatable("a word that describes them"),
  persona: typedName.optional().describe("their persona's name or id"),
  trait: repeatable(`one of ${Object.entries(OPPOSITE_TRAIT).flat().join(", ")}`),
  kind: repeatable(`what they are to one other character: ${KINDS.join(", ")}`),
  gender: typedName.optional().describe("F, M or another label of a cast"),
  genre: repeatable("a genre of the work"),
  years: typedName.optional().describe("when the work was released: 1944, 1940-1949, 1990- or 1940s"),
  series: typedName.optional().describe("the series"),
});

export type Conditions = z.input<typeof conditionsShape>;

export const hitShape = z.object({
  ...inScope,
  ...named,
  ...withPersona,
  gender: z.string().nullable(),
  appearances: z.int(),
  corrections: corrected,
  evidence: z.array(
    z.object({
      claim: z.string().describe('the condition that is met, such as "does betray" or "sister of Ivo"'),
      other: z.string().nullable().describe("for a kind of relationship, the other character's key"),
      quotation: quotationShape.nullable().describe("null where no one sentence bears it out"),
    }),
  ),
});

export type Hit = z.output<typeof hitShape>;
