import { z } from "zod";
import { LIGHT_VERBS } from "../../schemas/light-verbs.js";
import { anyPersona, anySeries, CANDIDATES, corrections, cosine, count, currentRows, displayNameOr } from "./query.js";
import { assignmentsIn, distanceTo, literals } from "./query.js";
import { IN_SERIES_INDEX, IN_SERIES_SCOPE, inScope, kind, list, name, one, PAGE, PART_SIZE } from "./query.js";
import { personaId, scope, setOf, shares, traits, WORK, workColumns, workTitlesOf } from "./query.js";

const role = z.enum(["agent", "patient", "attribute"]);
const who = { scope, character: name };
const THIS_CHARACTER = "scope = {scope:String} AND character = {character:String}";

const profileWords = (of: string) =>
  `arrayMap(word -> ('${of}', word), arrayConcat(${of}.words.name, flatten(${of}.topics.words)))`;

const answers = {
  scope: z.string(),
  character: z.string().describe("its key"),
  displayName: z.string(),
  persona: personaId.describe("null when none is clear"),
  probability: z.number().describe("how sure the persona is"),
  traits,
  appearances: count,
  tuples: count,
};
const ANSWERS = `scope, character, ${displayNameOr("character")}, persona, probability, traits, appearances, tuples`;

const listed = { ...answers, scopeTitle: z.string() };
const LISTED = `${Object.keys(answers).join(", ")}, ifNull(workTitle, scope) AS scopeTitle`;

const shifts = z.array(z.object({ document: z.string(), kind, from: z.int(), to: z.int() }));

const IS_CALLED = `({text:String} = '' OR (characterId, version) IN (
  SELECT characterId, version FROM characters_versions WHERE {text:String} != '' AND ${IN_SERIES_SCOPE}
    AND ({persona:Int32} = -1 OR persona = {persona:Int32})
    AND arrayExists(called -> positionCaseInsensitiveUTF8(called, {text:String}) > 0,
      arrayPushBack(aliases, ifNull(displayName, character)))))`;

/** Those in `chosen`, an array of `scopeId` and `characterId`. */
const CHOSEN = currentRows("characters_versions", `characterId IN ${setOf("chosen.2")}`);

/** So that one long series, or the character's own, does not fill the list. */
const SIMILAR_IN_ONE_SCOPE = 2;

export const characterQueries = {
  characters: list({
    summary: "Characters, largest part first",
    parameters: {
      series: anySeries.describe("only this series, or this scope"),
      persona: anyPersona,
      text: anySeries.describe("only those with this in a name"),
    },
    row: listed,
    sql: `
      WITH (SELECT groupArray((scopeId, characterId)) FROM (
        SELECT scopeId, characterId FROM character_index FINAL
        WHERE NOT isMerged AND ${IN_SERIES_INDEX} AND ({persona:Int32} = -1 OR shownPersona = {persona:Int32}) AND ${IS_CALLED}
        ORDER BY size DESC, scopeId, characterId ${PAGE})) AS chosen
      SELECT ${LISTED} FROM (
        SELECT ${ANSWERS}, ${PART_SIZE} AS size, scopeId, characterId FROM ${CHOSEN} WHERE ${IN_SERIES_SCOPE}
      ) AS page ${workTitlesOf("chosen.1")}
      ORDER BY size DESC, scopeId, characterId`,
  }),

  character: one({
    summary: "Who a character is now",
    parameters: who,
    row: {
      ...answers,
      series: z.string().nullable(),
      aliases: z.array(z.string()),
      gender: z.string().nullable(),
      mentions: count.describe("the works in which they are only talked about"),
      mixture: shares,
      shifts,
      traitEvidence: z.array(z.object({ trait: z.string(), text: z.string(), document: z.string(), kind })),
      mergedInto: z.string().nullable(),
      corrections,
    },
    sql: `SELECT ${ANSWERS}, series, aliases, gender, mentions, mixture, shifts, traitEvidence, mergedInto, corrections
          FROM characters WHERE ${THIS_CHARACTER}`,
  }),

  "cast-presence": list({
    summary: "A series' characters, largest part first, with the works that they appear in and their shifts",
    parameters: { series: name },
    row: { ...answers, shifts, documents: z.array(z.string()) },
    sql: `
      WITH parts AS (
        SELECT ${ANSWERS}, shifts, ${PART_SIZE} AS size FROM characters
        WHERE scope = {series:String} AND mergedInto IS NULL ORDER BY size DESC, character ${PAGE})
      SELECT * EXCEPT size FROM parts LEFT JOIN (
        SELECT seriesCharacter AS character, arraySort(groupUniqArray(document)) AS documents
        FROM ${assignmentsIn("{series:String}")} AND present
        GROUP BY seriesCharacter
      ) AS presence USING character
      ORDER BY size DESC, character`,
  }),

  timeline: list({
    summary: "A character's appearances in story order",
    parameters: who,
    row: {
      ...workColumns,
      name: z.string().describe("the name in that document"),
      present: z.boolean().describe("false where they are only talked about"),
      persona: personaId,
      probability: z.number(),
      runnersUp: shares,
      traits: traits.describe("at this point of the story"),
      tuples: count,
    },
    sql: `
      WITH story AS (SELECT kind, document, place FROM headings WHERE ${inScope("{scope:String}")})
      SELECT ${WORK}, character AS name, present, persona, probability, runnersUp, traits, tuples
      FROM (
        SELECT ${WORK}, character, present, persona, probability, runnersUp, traits, tuples
        FROM ${assignmentsIn("{scope:String}")} AND seriesCharacter = {character:String}
      ) AS appearances JOIN story USING (kind, document)
      ORDER BY place, kind, name ${PAGE}`,
  }),

  "character-words": list({
    summary: "For each role, the eight words that most set a character apart from the rest of the cast",
    parameters: who,
    row: { role, word: z.string(), uses: count },
    // A word's score is its part in the divergence of the character's words from the whole cast's.
    sql: `
      WITH story AS (SELECT kind, document FROM headings WHERE ${inScope("{scope:String}")}),
      counted AS (
        SELECT toString(role) AS role, word, count() AS allUses, countIf(isOwn) AS uses FROM (
          SELECT member.tuples.role AS roles, member.tuples.word AS words, (kind, document, member.name) IN (
            SELECT kind, document, arrayJoin(arrayPushBack(otherNames, character))
            FROM ${assignmentsIn("{scope:String}")} AND seriesCharacter = {character:String}) AS isOwn
          FROM works_versions FINAL ARRAY JOIN characters AS member WHERE (kind, document) IN story)
        ARRAY JOIN roles AS role, words AS word GROUP BY role, word)
      SELECT role, word, uses FROM (
        SELECT role, word, uses, uses * log(uses / allUses * sum(allUses) OVER peers / sum(uses) OVER peers) AS score
        FROM counted WINDOW peers AS (PARTITION BY role))
      WHERE uses > 0 AND (role = 'attribute' OR NOT has(${literals([...LIGHT_VERBS])}, word))
      ORDER BY role, score DESC, uses DESC, word LIMIT 8 BY role ${PAGE}`,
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
        (SELECT (any(persona), groupArrayArray(otherNames), groupArrayArray(arrayMap(odd -> (toString(odd.role), odd.word, odd.sentence), atOdds)))
          FROM assignments_versions FINAL WHERE kind = {kind:String} AND document = {document:String} AND character = {name:String}) AS this,
        arrayPushBack(this.2, {name:String}) AS names, this.3 AS odds,
        (SELECT groupArrayArray(arrayConcat(${role.options.map(profileWords).join(", ")})) FROM personas WHERE persona = this.1) AS profile
      SELECT role, word, sentence, start, end,
        toBool(has(profile, (role, word)) AND NOT atOdds) AS typical, toBool(has(odds, (role, word, index))) AS atOdds
      FROM (
        SELECT toString(said.role) AS role, said.word AS word, said.sentence AS index, said.start AS start,
          said.end AS end, sentence
        FROM (
          SELECT arrayFlatten(arrayMap(each -> each.tuples, arrayFilter(each -> has(names, each.name), characters))) AS tuples,
            arrayMap(each -> sentences[each.sentence + 1], tuples) AS quoted
          FROM works_versions FINAL WHERE kind = {kind:String} AND document = {document:String})
        ARRAY JOIN tuples AS said, quoted AS sentence)
      ORDER BY atOdds DESC, typical DESC, if(typical, indexOf(profile, (role, word)), 0), index, start, role ${PAGE}`,
  }),

  "similar-characters": list({
    summary: `The characters most like this one, at most ${SIMILAR_IN_ONE_SCOPE} from a series or work, and no walk-ons`,
    parameters: who,
    row: { ...listed, similarity: z.number().describe("the cosine of their vectors") },
    sql: `
      WITH (SELECT any(vector) FROM characters WHERE ${THIS_CHARACTER}) AS own,
      (SELECT groupArray((scopeId, characterId)) FROM (
        SELECT scopeId, characterId FROM (
          SELECT scopeId, characterId, ${distanceTo("own")} AS distance FROM character_index FINAL
          WHERE length(quantised) = length(own) AND notEmpty(own) AND NOT isMerged
          ORDER BY distance, characterId LIMIT 20 * (${CANDIDATES}))
        ORDER BY distance, characterId LIMIT ${3 * SIMILAR_IN_ONE_SCOPE} BY scopeId LIMIT ${CANDIDATES})) AS chosen
      SELECT ${LISTED}, similarity FROM (
        SELECT ${ANSWERS}, ${cosine("vector", "own")} AS similarity FROM ${CHOSEN}
        WHERE NOT (${THIS_CHARACTER}) AND similarity > 0
        ORDER BY similarity DESC, scope, character LIMIT ${SIMILAR_IN_ONE_SCOPE} BY scope ${PAGE}
      ) AS page ${workTitlesOf("chosen.1")}
      ORDER BY similarity DESC, scope, character`,
  }),
};
