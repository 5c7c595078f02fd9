import { z } from "zod";
import { whole } from "../../schemas/api.js";
import { anySeries, count, IN_SERIES, list, one, PAGE, workColumns, WORK } from "./query.js";

const weighted = z.array(z.object({ name: z.string(), weight: z.number() }));
const roleProfile = z.object({
  words: weighted,
  topics: z.array(z.object({ label: z.string(), weight: z.number(), words: z.array(z.string()) })),
});
const persona = whole(0);
const topWords = (role: string) => `arrayMap(word -> word.name, arraySlice(${role}.words, 1, 5))`;

export const personaQueries = {
  personas: list({
    summary: "The personas, most common first",
    parameters: { series: anySeries.describe("count appearances in this series only") },
    row: {
      persona: z.int(),
      label: z.string(),
      appearances: count,
      does: z.array(z.string()),
      undergoes: z.array(z.string()),
      described: z.array(z.string()),
    },
    sql: `
      SELECT persona, label, appearances,
        ${topWords("agent")} AS does, ${topWords("patient")} AS undergoes, ${topWords("attribute")} AS described
      FROM personas LEFT JOIN (
        SELECT assumeNotNull(assignments.persona) AS persona, count() AS appearances FROM assignments
        WHERE assignments.persona IS NOT NULL AND ${IN_SERIES} GROUP BY persona
      ) AS counted USING persona
      ORDER BY appearances DESC, persona ${PAGE}`,
  }),

  "persona-labels": list({
    summary: "What to call each persona",
    parameters: {},
    row: { persona: z.int(), label: z.string() },
    sql: `SELECT persona, label FROM personas ORDER BY persona ${PAGE}`,
  }),

  persona: one({
    summary: "What a persona does, what is done to it and how it is described",
    parameters: { persona },
    row: {
      persona: z.int(),
      label: z.string(),
      agent: roleProfile,
      patient: roleProfile,
      attribute: roleProfile,
      features: weighted,
      modelVersion: z.int(),
    },
    sql: `SELECT persona, label, agent, patient, attribute, features, modelVersion FROM personas
          WHERE persona = {persona:Int32}`,
  }),

  exemplars: list({
    summary: "The appearances that fit a persona best",
    parameters: { persona },
    row: { ...workColumns, character: z.string(), probability: z.number() },
    // A profile is published less often than assignments, so it may still cite one that has moved or gone.
    sql: `
      SELECT ${WORK}, seriesCharacter AS character, probability FROM assignments
      WHERE persona = {persona:Int32} AND (kind, document, assignments.character) IN (
        SELECT exemplar.kind, exemplar.document, exemplar.character FROM personas ARRAY JOIN exemplars AS exemplar
        WHERE persona = {persona:Int32})
      ORDER BY probability DESC, kind, document, character ${PAGE}`,
  }),
};
