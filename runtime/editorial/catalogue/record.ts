import { parseName } from "../../../operators/characters/names/name.js";
import { groupBy } from "../../../operators/lists.js";
import type { CatalogueCharacter, CatalogueRecord } from "../../../schemas/editorial/catalogue-record.js";
import { PROBABLE } from "../../../schemas/kinds.js";
import { raw, select, type Selector, sql } from "../../analytics/sql.js";
import { SIZE } from "../lookups/characters.js";
import { PAIR, PAIR_SIZE, type PairRow } from "../lookups/pairs.js";
import { inScopes, Labels, seriesOrWorkNamed, WORK, type Work } from "../lookups/works.js";

type Part = Omit<CatalogueCharacter, "relationships"> & { parts: number };

const ANSWERS = raw("persona, personaName, probability, traits");
const NAMES = raw("character, ifNull(displayName, character) AS name, aliases, gender");

/** Someone who is only talked about is not in the cast. */
const scopeParts = (scope: string, limit: number) => sql`
  SELECT ${NAMES}, appearances, ${ANSWERS}, corrections, count() OVER () AS parts FROM characters
  WHERE scope = ${scope} AND mergedInto IS NULL AND appearances > 0
  ORDER BY ${SIZE} DESC, character LIMIT ${limit}`;

/** An episode's record says who its characters were at that point of the story. */
const episodeParts = (scope: string, document: string, limit: number) => sql`
  SELECT character, name, aliases, gender, 1 AS appearances, ${ANSWERS}, corrections, count() OVER () AS parts
  FROM (
    SELECT seriesCharacter, ${ANSWERS}, corrections, ${SIZE} AS size FROM assignments
    WHERE document = ${document} AND scope = ${scope} AND present ORDER BY size DESC, kind LIMIT 1 BY seriesCharacter
  ) AS here JOIN (SELECT ${NAMES} FROM characters WHERE scope = ${scope}) AS known ON seriesCharacter = character
  ORDER BY size DESC, character LIMIT ${limit}`;

const likelyPairs = (scope: string, document: string) => sql`
  SELECT ${PAIR} FROM relations
  WHERE series = ${scope} AND document = ${document} AND arrayExists(each -> each.probability >= ${PROBABLE}, kinds)
  ORDER BY ${PAIR_SIZE} DESC, subject, object`;

/** Those that say something new: "Will", but not "Commander Riker" or then "Will Riker". */
function distinctAliases({ name, aliases }: Pick<Part, "name" | "aliases">): string[] {
  const known = new Set(parseName(name).words);
  return aliases.filter((alias) => {
    const fresh = parseName(alias).words.filter((word) => word.length > 1 && !known.has(word));
    for (const word of fresh) known.add(word);
    return fresh.length > 0;
  });
}

function relationshipsOf(pairs: PairRow[], labels: Labels): CatalogueCharacter["relationships"] {
  return pairs.map(({ object, objectName, kinds, corrections }) => ({
    character: object,
    name: objectName,
    kinds: kinds
      .filter(({ probability }) => probability >= PROBABLE)
      .map(({ kind, probability, evidence: { text, document, kind: documentKind } }) => ({
        kind,
        probability,
        quotation: text ? { text, kind: documentKind, document, work: labels.work(document) } : null,
      })),
    corrections,
  }));
}

function headingOf(scope: string, works: Work[], isSeries: boolean) {
  const first = <Field extends keyof Work>(field: Field) => works.find((work) => work[field] !== null)?.[field] ?? null;
  const id = works[0]!.document;
  const ofWork = { title: first("title") ?? id, id, season: first("season"), episode: first("episode") };
  return {
    type: isSeries ? ("series" as const) : ("work" as const),
    ...(isSeries ? { title: scope, id: null, season: null, episode: null } : ofWork),
    scope,
    kinds: [...new Set(works.map(({ kind }) => kind))].sort(),
    series: first("series"),
    released: works.flatMap(({ released }) => released ?? []).sort()[0] ?? null,
    genres: [...new Set(works.flatMap(({ genres }) => genres))],
    works: new Set(works.map(({ document }) => document)).size,
  };
}

/** A series or a work, with its `limit` largest parts and what they are to each other. */
export async function catalogueRecord(
  tables: Selector,
  { of, limit }: { of: string; limit: number },
): Promise<CatalogueRecord> {
  const { scope, documents } = await seriesOrWorkNamed(tables, of);
  const isInSeries = !documents || documents[0]!.series !== null;
  const works = isInSeries
    ? await select<Work>(tables, sql`SELECT ${WORK} FROM headings WHERE ${inScopes([scope])} ORDER BY place`)
    : documents;
  const episode = documents && works.length > documents.length ? documents[0]!.document : undefined;
  const [parts, pairs] = await Promise.all([
    select<Part>(tables, episode === undefined ? scopeParts(scope, limit) : episodeParts(scope, episode, limit)),
    select<PairRow>(tables, likelyPairs(scope, episode ?? "")),
  ]);
  const listed = new Set(parts.map(({ character }) => character));
  const bySubject = groupBy(
    pairs.filter(({ object }) => listed.has(object)),
    ({ subject }) => subject,
  );
  const labels = Labels.of(works);
  return {
    ...headingOf(scope, documents ?? works, !documents),
    characters: parts.map(({ parts: _parts, ...part }) => ({
      ...part,
      aliases: distinctAliases(part),
      relationships: relationshipsOf(bySubject.get(part.character) ?? [], labels),
    })),
    otherCharacters: (parts[0]?.parts ?? 0) - parts.length,
  };
}
