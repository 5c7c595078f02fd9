import type { z } from "zod";
import type { Page } from "../../../schemas/api.js";
import type { conditionsShape, Hit } from "../../../schemas/editorial/find.js";
import { CHARACTER_FACET_ALIASES } from "../../../schemas/tables/indexes.js";
import { raw, select, selectFor, type Selector, sql } from "../../analytics/sql.js";
import { nearest, theNearestAre } from "../lookups/nearest.js";
import { Labels } from "../lookups/works.js";
import type { Paging } from "../paging.js";
import { NotFound } from "../refusal.js";
import { quoted } from "../wording.js";
import { type Candidate, hasIdOf, isSourceOf, rankCandidates } from "./candidates.js";
import { type Criteria, criteriaOf } from "./criteria.js";
import { type Finalist, type NameInWork, WITNESSES } from "./evidence.js";
import { characterFilter, hasGenre } from "./filters.js";

async function sourcesOf(tables: Selector, candidates: Candidate[]): Promise<Map<string, NameInWork>> {
  const rows = await selectFor<NameInWork & { id: string }, Candidate>(
    tables,
    candidates.filter(({ sources }) => sources.length > 0),
    (some) => sql`
      SELECT toString(nameId) AS id, kind, document, name FROM (
        SELECT kind, document, nameIds, arrayPushFront(otherNames, character) AS names FROM assignments_versions
        WHERE ${hasIdOf(some)})
      ARRAY JOIN nameIds AS nameId, names AS name WHERE ${isSourceOf(some)}`,
  );
  return new Map(rows.map(({ id, ...source }) => [id, source]));
}

async function finalistsAmong(tables: Selector, criteria: Criteria, candidates: Candidate[]): Promise<Finalist[]> {
  const named = sourcesOf(tables, candidates);
  const current = selectFor<Omit<Finalist, "sources">, Candidate>(
    tables,
    candidates,
    (some) => sql`
      WITH ${raw(CHARACTER_FACET_ALIASES)}
      SELECT toString(characterId) AS id, scope, character, ifNull(displayName, character) AS name, persona,
        personaName, probability, gender, appearances, corrections, traits, traitEvidence
      FROM characters_versions FINAL PREWHERE ${hasIdOf(some)} WHERE ${characterFilter(criteria)}`,
  );
  const [sources, rows] = await Promise.all([named, current]);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return candidates.flatMap(({ id, sources: nameIds }) => {
    const isCurrent = byId.has(id) && nameIds.every((nameId) => sources.has(nameId));
    return isCurrent ? { ...byId.get(id)!, sources: nameIds.map((nameId) => sources.get(nameId)!) } : [];
  });
}

/** The candidates who meet every condition now, each with what shows it. */
async function hitsAmong(tables: Selector, criteria: Criteria, candidates: Candidate[]): Promise<Hit[]> {
  const finalists = await finalistsAmong(tables, criteria, candidates);
  const witnesses = await Promise.all(WITNESSES.map((load) => load(tables, criteria, finalists)));
  const proven = finalists.flatMap((finalist) => {
    const claims = witnesses.map((witness) => witness(finalist));
    return claims.includes(null) ? [] : { ...finalist, claims: claims.flatMap((each) => each!) };
  });
  const documents = proven.flatMap(({ claims }) => claims.flatMap(({ quotation }) => quotation?.document ?? []));
  const labels = await Labels.load(
    tables,
    proven.map(({ scope }) => scope),
    documents,
  );
  return proven.map(({ id: _id, sources: _sources, traits: _traits, traitEvidence: _evidence, claims, ...hit }) => ({
    ...hit,
    scopeTitle: labels.scope(hit.scope),
    evidence: claims.map(({ claim, other = null, quotation: from }) => ({
      claim,
      other,
      quotation: from
        ? { text: from.text, kind: from.kind, document: from.document, work: labels.work(from.document) }
        : null,
    })),
  }));
}

/** So that a misspelt genre is not taken for one in which nobody meets the conditions. */
async function refuseUnknownGenres(tables: Selector, { genres }: Criteria): Promise<void> {
  if (genres.length === 0) return;
  const query = sql`SELECT arrayJoin(genres) AS genre FROM work_index FINAL GROUP BY genre ORDER BY count() DESC, genre`;
  const known = (await select<{ genre: string }>(tables, query)).map(({ genre }) => genre);
  const unknown = genres.flat().find((asked) => !known.some((genre) => hasGenre(genre, asked)));
  if (unknown === undefined) return;
  throw new NotFound(
    `no work has the genre ${quoted(unknown)}.${theNearestAre(nearest(unknown, known, (genre) => [genre]))}`,
  );
}

const distinct = (candidates: Candidate[]) => [...new Map(candidates.map((each) => [each.id, each])).values()];

/** The characters who meet every condition, best first. An offset counts candidates, of whom a few may not be hits. */
export async function find(
  tables: Selector,
  { limit, offset, ...conditions }: z.output<typeof conditionsShape> & Paging,
): Promise<Page<Hit>> {
  const criteria = await criteriaOf(tables, conditions);
  const items: Hit[] = [];
  let next = offset;
  for (let wanted = 3 * (offset + limit + 1); ; wanted *= 4) {
    const ranked = await rankCandidates(tables, criteria, wanted);
    if (ranked.length === 0) await refuseUnknownGenres(tables, criteria);
    const candidates = distinct(ranked);
    while (items.length < limit && next < candidates.length) {
      const batch = candidates.slice(next, next + limit - items.length);
      items.push(...(await hitsAmong(tables, criteria, batch)));
      next += batch.length;
    }
    if (next < candidates.length) return { items, next };
    if (ranked.length < wanted) return { items, next: null };
  }
}
