import { best, groupBy } from "../../../operators/lists.js";
import type { Hit } from "../../../schemas/editorial/find.js";
import { documentKey, keyOf } from "../../../schemas/keys.js";
import { phraseOf } from "../../../schemas/kind-phrases.js";
import { PROBABLE } from "../../../schemas/kinds.js";
import type { Character, Kind, RelationEvidence } from "../../../schemas/records.js";
import { allOf, select, selectFor, type Selector, type Sql, sql } from "../../analytics/sql.js";
import { SIZE } from "../lookups/characters.js";
import { PAIR, PAIR_SIZE, type PairRow } from "../lookups/pairs.js";
import { WORK_NAME, type WorkName } from "../lookups/works.js";
import { hasIdOf } from "./candidates.js";
import type { Criteria, Term } from "./criteria.js";
import { asksOfWorks, hasGenre, workFilter } from "./filters.js";
import { usesOf, type WordUse } from "./quotations.js";

export interface NameInWork {
  kind: Kind;
  document: string;
  name: string;
}

/** A candidate whose current row meets the conditions on characters. */
export type Finalist = { id: string; sources: NameInWork[] } & Omit<Hit, "evidence" | "scopeTitle"> &
  Pick<Character, "traits" | "traitEvidence">;

export interface Claim {
  claim: string;
  other?: string;
  quotation?: Omit<RelationEvidence, "stated">;
}

/** Gives what shows that a finalist meets one group of conditions, or null if nothing does any more. */
export type Witness = (finalist: Finalist) => Claim[] | null;

type WitnessLoader = (tables: Selector, criteria: Criteria, finalists: Finalist[]) => Promise<Witness>;

const VERBS = { agent: "does", patient: "undergoes", attribute: "is" };
/** Of a persona's profile, for each role. */
const TYPICAL_WORDS = 12;
const APPEARANCES_QUOTED = 3;

const isAmong = (use: Term, terms: Term[]) => terms.some(({ role, word }) => role === use.role && word === use.word);

const allPresent = <Item>(items: Array<Item | undefined>) => (items.includes(undefined) ? null : (items as Item[]));

const shortest = (uses: WordUse[]) => best(uses, 1, ({ text }) => -text.length)[0];

const words: WitnessLoader = async (tables, { terms }, finalists) => {
  const uses = await usesOf(
    tables,
    finalists.flatMap(({ sources }) => sources),
    terms.flat(),
  );
  return ({ sources }) =>
    allPresent(
      sources.map(({ name, ...source }, index) => {
        const own = uses.get(documentKey(source))?.filter((use) => use.name === name) ?? [];
        const use = shortest(own.filter((each) => isAmong(each, terms[index]!)));
        return use && { claim: `${VERBS[use.role]} ${use.word}`, quotation: { ...source, text: use.text } };
      }),
    );
};

const traits: WitnessLoader =
  async (_tables, { poles }) =>
  (finalist) =>
    poles.map((either) => {
      const { name, trait } = best(either, 1, (pole) => pole.sign * (finalist.traits[pole.trait] ?? 0))[0]!;
      return { claim: name, quotation: finalist.traitEvidence.find((each) => each.trait === trait) };
    });

const isProbably = (either: string[]) =>
  sql`arrayExists(each -> each.probability >= ${PROBABLE} AND each.kind IN ${either}, kinds)`;

const kinds: WitnessLoader = async (tables, criteria, finalists) => {
  if (criteria.kinds.length === 0) return () => [];
  const pairs = await selectFor<PairRow, Finalist>(
    tables,
    finalists,
    (some) => sql`
      SELECT ${PAIR} FROM relations_versions FINAL
      PREWHERE (series, subject) IN ${some.map(({ scope, character }) => [scope, character] as const)} AND document = ''
      WHERE ${allOf(criteria.kinds.map(isProbably))}
      ORDER BY ${PAIR_SIZE} DESC, object LIMIT 1 BY series, subject`,
  );
  const bySubject = new Map(pairs.map((pair) => [keyOf(pair.scope, pair.subject), pair]));
  return ({ scope, character, gender }) => {
    const pair = bySubject.get(keyOf(scope, character));
    if (!pair) return null;
    return criteria.kinds.map((either) => {
      const { kind, evidence } = pair.kinds.find((each) => either.includes(each.kind) && each.probability >= PROBABLE)!;
      const claim = `${phraseOf(kind, gender)} ${pair.objectName}`;
      return { claim, other: pair.object, quotation: evidence.text ? evidence : undefined };
    });
  };
};

interface AppearanceRow {
  id: string;
  kind: Kind;
  document: string;
  names: string[];
}

/** Each finalist's appearances, the largest first. */
async function appearancesOf(tables: Selector, finalists: Finalist[], ending: Sql) {
  const rows = await selectFor<AppearanceRow, Finalist>(tables, finalists, (some) => {
    const isTheirs = hasIdOf(some);
    return sql`
      SELECT toString(characterId) AS id, kind, document, arrayPushFront(otherNames, character) AS names
      FROM assignments_versions FINAL
      PREWHERE appearanceId IN (SELECT appearanceId FROM assignments_versions WHERE ${isTheirs}) WHERE ${isTheirs}
      ORDER BY ${SIZE} DESC, kind, document ${ending}`;
  });
  return groupBy(rows, ({ id }) => id);
}

/** It quotes, from the character's largest appearances, a word that is typical of the persona. */
const persona: WitnessLoader = async (tables, { personas }, finalists) => {
  if (!personas) return () => [];
  const profiles = await select<{ does: string[]; described: string[] }>(
    tables,
    sql`SELECT agent.words.name AS does, attribute.words.name AS described FROM personas
        WHERE toString(persona) IN ${personas.map(String)}`,
  );
  const typical = profiles.flatMap(({ does, described }): Term[] => [
    ...does.slice(0, TYPICAL_WORDS).map((word) => ({ role: "agent" as const, word })),
    ...described.slice(0, TYPICAL_WORDS).map((word) => ({ role: "attribute" as const, word })),
  ]);
  const largest = await appearancesOf(tables, finalists, sql`LIMIT ${APPEARANCES_QUOTED} BY characterId`);
  const uses = await usesOf(tables, [...largest.values()].flat(), typical);
  return ({ id, personaName, persona: number, traitEvidence }) => {
    const own = (largest.get(id) ?? []).flatMap(({ names, ...source }) =>
      (uses.get(documentKey(source)) ?? []).flatMap((use) => (names.includes(use.name) ? { ...source, ...use } : [])),
    );
    const quotation = typical.map((term) => own.find((use) => isAmong(use, [term]))).find(Boolean) ?? traitEvidence[0];
    return [{ claim: personaName ?? `persona ${number}`, quotation }];
  };
};

/** The work is the one in which a word was found, or else any that the character is in. */
const works: WitnessLoader = async (tables, criteria, finalists) => {
  if (!asksOfWorks(criteria)) return () => [];
  const appearances = criteria.terms.length > 0 ? undefined : await appearancesOf(tables, finalists, sql``);
  const sourcesOf = ({ id, sources }: Finalist) => (appearances ? (appearances.get(id) ?? []) : sources);
  const rows = await selectFor<WorkName & { genres: string[] }, string>(
    tables,
    [...new Set(finalists.flatMap((finalist) => sourcesOf(finalist).map(({ document }) => document)))],
    (ids) =>
      sql`SELECT ${WORK_NAME}, genres FROM work_index FINAL WHERE document IN ${ids} AND ${workFilter(criteria)}`,
  );
  const byKey = new Map(rows.map((work) => [documentKey(work), work]));
  const isAsked = (genre: string) => criteria.genres.flat().some((asked) => hasGenre(genre, asked));
  return (finalist) => {
    const work = sourcesOf(finalist)
      .map((source) => byKey.get(documentKey(source)))
      .find(Boolean);
    if (!work) return null;
    return [
      { claim: [...work.genres.filter(isAsked), ...(criteria.years ? [work.released!.slice(0, 4)] : [])].join(", ") },
    ];
  };
};

export const WITNESSES = [words, persona, traits, kinds, works];
