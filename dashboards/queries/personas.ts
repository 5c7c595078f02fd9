import { z } from "zod";
import { whole } from "../../schemas/api.js";
import { LIGHT_VERBS } from "../../schemas/light-verbs.js";
import { anySeries, APPEARANCES_IN_SERIES, corrections, count, currentRows, displayNameOr } from "./query.js";
import { IN_SERIES_INDEX, IN_SERIES_SCOPE, list, literals, one, PAGE, PART_SIZE, WORK, workColumns } from "./query.js";

const weighted = z.array(z.object({ name: z.string(), weight: z.number() }));
const roleProfile = z.object({
  words: weighted,
  topics: z.array(z.object({ label: z.string(), weight: z.number(), words: z.array(z.string()) })),
});
const persona = whole(0);
const topWords = (role: string, leftOut: Iterable<string> = []) =>
  `arraySlice(arrayFilter(word -> NOT has(${literals([...leftOut])}, word), ${role}.words.name), 1, 5)`;

const NAMING = "persona, label, name, description";
const naming = {
  persona: z.int(),
  label: z.string().describe("its most telling words"),
  name: z.string().nullable().describe("null for a persona that only its label describes"),
  description: z.string().nullable(),
};

/** A size and an id are packed into one number, which sorts several times as quickly as a tuple. */
const LEADS = `
  SELECT toUInt64(arrayJoin(groupArraySorted(3)(bitShiftLeft(toUInt128(bitNot(size)), 64) + characterId))) FROM character_index FINAL
  WHERE shownPersona >= 0 AND NOT isMerged AND ${IN_SERIES_INDEX} GROUP BY shownPersona`;

export const personaQueries = {
  personas: list({
    summary: "The personas, most common first",
    parameters: { series: anySeries.describe("count appearances in this series only") },
    row: {
      ...naming,
      appearances: count,
      leads: z.array(z.string()).describe("the display names of its three largest parts"),
      does: z.array(z.string()),
      undergoes: z.array(z.string()),
      described: z.array(z.string()),
    },
    sql: `
      SELECT ${NAMING}, appearances, leads,
        ${topWords("agent", LIGHT_VERBS)} AS does, ${topWords("patient", LIGHT_VERBS)} AS undergoes, ${topWords("attribute")} AS described
      FROM personas LEFT JOIN (
        SELECT shownPersona AS persona, count() AS appearances FROM ${APPEARANCES_IN_SERIES} GROUP BY persona
      ) AS counted USING persona LEFT JOIN (
        SELECT assumeNotNull(characters_versions.persona) AS persona,
          arrayMap(part -> part.2, groupArraySorted(3)((-${PART_SIZE}, ifNull(displayName, character)))) AS leads
        FROM ${currentRows("characters_versions", `characterId IN (${LEADS})`)}
        WHERE ${IN_SERIES_SCOPE} GROUP BY persona
      ) AS largest USING persona
      ORDER BY appearances DESC, persona ${PAGE}`,
  }),

  "persona-labels": list({
    summary: "What to call each persona",
    parameters: {},
    row: naming,
    sql: `SELECT ${NAMING} FROM personas ORDER BY persona ${PAGE}`,
  }),

  persona: one({
    summary: "What a persona does, what is done to it and how it is described",
    parameters: { persona },
    row: {
      ...naming,
      corrections,
      agent: roleProfile,
      patient: roleProfile,
      attribute: roleProfile,
      features: weighted,
      modelVersion: z.int(),
    },
    sql: `SELECT ${NAMING}, corrections, agent, patient, attribute, features, modelVersion FROM personas
          WHERE persona = {persona:Int32}`,
  }),

  exemplars: list({
    summary: "The appearances that fit a persona best",
    parameters: { persona },
    row: { ...workColumns, character: z.string(), displayName: z.string(), probability: z.number() },
    // A profile is published less often than assignments, so it may still cite one that has moved or gone.
    sql: `
      SELECT ${WORK}, seriesCharacter AS character, ${displayNameOr("seriesCharacter")}, probability FROM assignments
      WHERE persona = {persona:Int32} AND (kind, document, assignments.character) IN (
        SELECT exemplar.kind, exemplar.document, exemplar.character FROM personas ARRAY JOIN exemplars AS exemplar
        WHERE persona = {persona:Int32})
      ORDER BY probability DESC, kind, document, character ${PAGE}`,
  }),
};
