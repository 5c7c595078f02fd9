import { z } from "zod";
import { queries, type RowOf } from "../../dashboards/queries/catalogue.js";
import { paging } from "../../schemas/api.js";
import { checked } from "../../schemas/document.js";
import type { Selector } from "../analytics/sql.js";
import { characterNamed, charactersOf } from "./lookups/characters.js";
import { PersonaNames } from "./lookups/personas.js";
import { Labels, scopeNamed } from "./lookups/works.js";
import { NotFound } from "./refusal.js";
import { search } from "./search.js";
import { listed, quoted } from "./wording.js";

export interface Meant {
  scope: string;
  scopeTitle: string;
  characters: Array<{ character: string; name: string }>;
}

const NAMESAKES_TRIED = 300;

async function inScope(tables: Selector, names: string[], series: string): Promise<Meant> {
  const scope = await scopeNamed(tables, series);
  const [all, labels] = await Promise.all([charactersOf(tables, scope), Labels.load(tables, [scope])]);
  const scopeTitle = labels.scope(scope);
  return { scope, scopeTitle, characters: names.map((name) => characterNamed(name, all, scopeTitle)) };
}

/** The largest parts of these names that share a series or a work. */
async function anywhere(tables: Selector, names: string[]): Promise<Meant> {
  const pages = await Promise.all(names.map((text) => search(tables, { text, limit: NAMESAKES_TRIED, offset: 0 })));
  const namesakes = pages.map(({ items }) => items.filter(({ type }) => type === "character"));
  for (const { scope, context } of namesakes[0]!) {
    const found = namesakes.flatMap((matches) => matches.find((match) => match.scope === scope) ?? []);
    const characters = found.map(({ character, name }) => ({ character: character!, name }));
    if (found.length === names.length) return { scope: scope!, scopeTitle: context!, characters };
  }
  throw new NotFound(
    `no series or work has ${listed(names.map(quoted))}. Name the series, to be told the nearest names.`,
  );
}

const whoIsMeant = (tables: Selector, names: string[], series?: string) =>
  series === undefined ? anywhere(tables, names) : inScope(tables, names, series);

export interface Similar<Item> {
  /** Whom the names were taken for. */
  to: Meant;
  items: Item[];
}

export type SimilarCharacter = RowOf<"similar-characters"> & { personaName: string | null };

export interface SimilarOptions {
  series?: string;
  limit?: number | string;
}

const pageOfSize = (limit: SimilarOptions["limit"] = 20) => checked(z.object(paging), { limit });

export async function similarCharacters(
  tables: Selector,
  name: string,
  { series, limit }: SimilarOptions,
): Promise<Similar<SimilarCharacter>> {
  const to = await whoIsMeant(tables, [name], series);
  const parameters = { scope: to.scope, character: to.characters[0]!.character, ...pageOfSize(limit) };
  const [rows, personas] = await Promise.all([
    tables.select<RowOf<"similar-characters">>(queries["similar-characters"].sql, parameters),
    PersonaNames.load(tables),
  ]);
  return {
    to,
    items: rows.map((row) => ({ ...row, personaName: row.persona === null ? null : personas.of(row.persona) })),
  };
}

/** In other series and works than the pair's own. */
export async function similarPairs(
  tables: Selector,
  names: [string, string],
  { series, limit }: SimilarOptions,
): Promise<Similar<RowOf<"similar-pairs">>> {
  const to = await whoIsMeant(tables, names, series);
  const [subject, object] = to.characters.map(({ character }) => character);
  const parameters = { series: to.scope, subject, object, elsewhere: "true", ...pageOfSize(limit) };
  return { to, items: await tables.select(queries["similar-pairs"].sql, parameters) };
}
