import { z } from "zod";
import { anyPersona, anySeries, count, IN_SERIES_SCOPE, kind, list, name, one, PAGE, personaId } from "./query.js";
import { scope, shares, WORK, WORK_TITLES, workColumns } from "./query.js";

const role = z.enum(["agent", "patient", "attribute"]);
const who = { scope, character: name };
const THIS_CHARACTER = "scope = {scope:String} AND character = {character:String}";

const LISTED = "scope, ifNull(workTitle, scope) AS scopeTitle, character, persona";

const profileWords = (of: string) =>
  `arrayMap(word -> ('${of}', word), arrayConcat(${of}.words.name, flatten(${of}.topics.words)))`;

const listed = { scope: z.string(), scopeTitle: z.string(), character: z.string(), persona: personaId };

export const characterQueries = {
  characters: list({
    summary: "Characters, those with the most evidence first",
    parameters: { series: anySeries, persona: anyPersona },
    row: { ...listed, appearances: count, tuples: count },
    sql: `
      SELECT ${LISTED}, appearances, tuples FROM (
        SELECT scope, character, persona, appearances, tuples FROM characters
        WHERE mergedInto IS NULL AND ${IN_SERIES_SCOPE} AND ({persona:Int32} = -1 OR persona = {persona:Int32})
        ORDER BY tuples DESC, scope, character ${PAGE}
      ) AS page ${WORK_TITLES}
      ORDER BY tuples DESC, scope, character`,
  }),

  character: one({
    summary: "Who a character is now",
    parameters: who,
    row: {
      scope: z.string(),
      series: z.string().nullable(),
      character: z.string(),
      persona: personaId,
      mixture: shares,
      appearances: count,
      tuples: count,
      shifts: z.array(z.object({ document: z.string(), kind, from: z.int(), to: z.int() })),
      mergedInto: z.string().nullable(),
    },
    sql: `SELECT scope, series, character, persona, mixture, appearances, tuples, shifts, mergedInto
          FROM characters WHERE ${THIS_CHARACTER}`,
  }),

  timeline: list({
    summary: "A character's appearances in story order",
    parameters: who,
    row: {
      ...workColumns,
      name: z.string().describe("the name in that document"),
      persona: personaId,
      probability: z.number(),
      runnersUp: shares,
      tuples: count,
    },
    sql: `
      WITH story AS (SELECT kind, document, place FROM works WHERE scope = {scope:String})
      SELECT ${WORK}, character AS name, persona, probability, runnersUp, tuples
      FROM (
        SELECT * FROM assignments
        WHERE (kind, document) IN (SELECT kind, document FROM story) AND seriesCharacter = {character:String}
      ) AS appearances JOIN story USING (kind, document)
      ORDER BY place, kind, name ${PAGE}`,
  }),

  "character-words": list({
    summary: "For each role, the eight words that most set a character apart from the rest of the cast",
    parameters: who,
    row: { role, word: z.string(), uses: count },
    // A word's score is its part in the divergence of the character's words from the whole cast's.
    sql: `
      WITH story AS (SELECT kind, document FROM works WHERE scope = {scope:String}),
      counted AS (
        SELECT toString(role) AS role, word, count() AS allUses, countIf(isOwn) AS uses FROM (
          SELECT member.tuples.role AS roles, member.tuples.word AS words, (kind, document, member.name) IN (
            SELECT kind, document, character FROM assignments
            WHERE (kind, document) IN story AND seriesCharacter = {character:String}) AS isOwn
          FROM works ARRAY JOIN characters AS member WHERE (kind, document) IN story)
        ARRAY JOIN roles AS role, words AS word GROUP BY role, word)
      SELECT role, word, uses FROM (
        SELECT role, word, uses, uses * log(uses / allUses * sum(allUses) OVER peers / sum(uses) OVER peers) AS score
        FROM counted WINDOW peers AS (PARTITION BY role))
      WHERE uses > 0 ORDER BY role, score DESC, uses DESC, word LIMIT 8 BY role ${PAGE}`,
  }),

  evidence: list({
    summary: "The words behind one appearance's persona, each in its sentence",
    parameters: { kind, document: name, name: name.describe("the name in that document") },
    row: {
      role,
      word: z.string(),
      sentence: z.string(),
      start: count.describe("where the word begins in the sentence, in UTF-16 units"),
      end: count,
      typical: z.boolean().describe("whether the persona's profile lists the word"),
      atOdds: z.boolean().describe("whether it is among the words that fit the persona worst"),
    },
    sql: `
      WITH
        this AS (SELECT persona, atOdds FROM assignments
          WHERE kind = {kind:String} AND document = {document:String} AND character = {name:String}),
        (SELECT groupArray((toString(odd.role), odd.word, odd.sentence)) FROM this ARRAY JOIN atOdds AS odd) AS odds,
        (SELECT groupArrayArray(arrayConcat(${role.options.map(profileWords).join(", ")})) FROM personas WHERE persona IN (SELECT persona FROM this)) AS profile
      SELECT role, word, sentence, start, end,
        toBool(has(profile, (role, word)) AND NOT atOdds) AS typical, toBool(has(odds, (role, word, index))) AS atOdds
      FROM (
        SELECT toString(said.role) AS role, said.word AS word, said.sentence AS index, said.start AS start,
          said.end AS end, sentence
        FROM (
          SELECT arrayFirst(each -> each.name = {name:String}, characters).tuples AS tuples,
            arrayMap(each -> sentences[each.sentence + 1], tuples) AS quoted
          FROM works WHERE kind = {kind:String} AND document = {document:String})
        ARRAY JOIN tuples AS said, quoted AS sentence)
      ORDER BY atOdds DESC, typical DESC, if(typical, indexOf(profile, (role, word)), 0), index, start, role ${PAGE}`,
  }),

  "similar-characters": list({
    summary: "The characters whose mixture of personas is most like this one's",
    parameters: who,
    row: { ...listed, similarity: z.number().describe("the Bhattacharyya coefficient of the mixtures, from 0 to 1") },
    // A mixture lists only its largest shares, so it is scaled up to one. A long part has no one dominant persona, so
    // recurring characters are compared whatever theirs is.
    sql: `
      WITH (SELECT groupArrayArray(mixture) FROM characters WHERE ${THIS_CHARACTER}) AS own,
        (SELECT any(persona) FROM characters WHERE ${THIS_CHARACTER}) AS ownPersona
      SELECT ${LISTED}, similarity FROM (
        SELECT scope, character, persona, tuples, round(arraySum(each ->
          sqrt(each.probability * arrayFirst(mine -> mine.persona = each.persona, own).probability), mixture)
          / sqrt(arraySum(mixture.probability) * arraySum(own.probability)), 2) AS similarity
        FROM (SELECT * FROM characters WHERE (persona = ownPersona OR appearances > 1) AND mergedInto IS NULL)
        WHERE similarity > 0 AND NOT (${THIS_CHARACTER})
        ORDER BY similarity DESC, tuples DESC, scope, character ${PAGE}
      ) AS page ${WORK_TITLES}
      ORDER BY similarity DESC, tuples DESC, scope, character`,
  }),
};
