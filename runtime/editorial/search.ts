import { formalNames } from "../../operators/lexicon/diminutives.js";
import { titles } from "../../operators/lexicon/titles.js";
import { best } from "../../operators/lists.js";
import type { Page } from "../../schemas/api.js";
import type { Match } from "../../schemas/editorial/search.js";
import { plainName, searchTextOf } from "../../schemas/search-text.js";
import { allOf, anyOf, select, type Selector, sql } from "../analytics/sql.js";
import { SIZE } from "./lookups/characters.js";
import { Labels, seriesThat, WORK, type Work } from "./lookups/works.js";
import { pageOf, type Paging } from "./paging.js";

/** What a name is worth beside a character's part of this size. */
const SIZES = { series: 20_000, persona: 2000, work: 100 };
/** By how much whole words, and the whole name, multiply that. */
const WHOLE_WORDS = 20;
const WHOLE_NAME = 4;
const MOST_WORDS = 12;

/** What was typed, as substrings of a `searchTextOf`. Every word must begin a word of some name. */
class Pattern {
  private readonly words: string[][];
  private readonly whole: string;

  constructor(text: string, isOfPerson: boolean) {
    const typed = plainName(text).split(" ").slice(0, MOST_WORDS);
    // A cast seldom lists the rank in "Captain Picard", or every short form of a given name.
    const words = typed.filter((word, index) => !isOfPerson || !titles.has(word) || index === typed.length - 1);
    const canBeShortForm = (index: number) => isOfPerson && index < words.length - 1;
    this.words = words.map((word, index) => [word, ...(canBeShortForm(index) ? formalNames(word) : [])]);
    this.whole = `| ${typed.join(" ")} |`;
  }

  private holds(ending: string) {
    return allOf(
      this.words.map((forms) => anyOf(forms.map((form) => sql`position(searchText, ${` ${form}${ending}`}) > 0`))),
    );
  }

  get condition() {
    return this.holds("");
  }

  get weight() {
    return sql`if(${this.holds(" ")}, ${WHOLE_WORDS}, 1) * if(position(searchText, ${this.whole}) > 0, ${WHOLE_NAME}, 1)`;
  }

  /** As `weight`, for a name that is at hand. It is 0 where `condition` is not met. */
  weigh(name: string): number {
    const text = searchTextOf([name]);
    const holds = (ending: string) =>
      this.words.every((forms) => forms.some((form) => text.includes(` ${form}${ending}`)));
    return (holds(" ") ? WHOLE_WORDS : Number(holds(""))) * (text.includes(this.whole) ? WHOLE_NAME : 1);
  }
}

type Scored = Partial<Match> & Pick<Match, "type" | "name"> & { score: number };

async function series(tables: Selector, pattern: Pattern): Promise<Scored[]> {
  return (await seriesThat(tables, (name) => pattern.weigh(name) > 0)).map((name) => ({
    type: "series",
    name,
    scope: name,
    score: SIZES.series * pattern.weigh(name),
  }));
}

async function personas(tables: Selector, pattern: Pattern, text: string): Promise<Scored[]> {
  const rows = await select<{ persona: number; called: string; typical: string[] }>(
    tables,
    sql`SELECT persona, ifNull(name, label) AS called,
          arrayConcat(arraySlice(agent.words.name, 1, 8), arraySlice(attribute.words.name, 1, 8)) AS typical
        FROM personas ORDER BY persona`,
  );
  return rows.map(({ persona, called, typical }) => {
    const weight = pattern.weigh(called) || Number(typical.includes(text.toLowerCase()));
    return { type: "persona", name: called, persona, score: SIZES.persona * weight };
  });
}

// Each of these two takes its best keys from all rows, replaced ones too, and then reads only those keys' current rows.

async function works(tables: Selector, pattern: Pattern, text: string, wanted: number): Promise<Scored[]> {
  const rows = await select<Work>(
    tables,
    sql`SELECT ${WORK} FROM headings WHERE document IN (
          SELECT document FROM work_index WHERE ${pattern.condition} OR document = ${text}
          ORDER BY document = ${text} DESC, ${pattern.weight} DESC, length(searchText), document LIMIT ${wanted})
        ORDER BY title IS NULL, length(ifNull(title, document)), document, kind LIMIT 1 BY scope, document`,
  );
  return rows.map(({ kind, document, title, scope, series: within, released }) => {
    const weight = document === text ? WHOLE_WORDS * WHOLE_NAME : pattern.weigh(title ?? document);
    const context = within ?? released?.slice(0, 4) ?? null;
    return { type: "work", name: title ?? document, context, scope, kind, document, score: SIZES.work * weight };
  });
}

function characters(tables: Selector, pattern: Pattern, wanted: number): Promise<Scored[]> {
  const score = sql`(1 + ${SIZE}) * ${pattern.weight}`;
  const isMatch = sql`${pattern.condition} AND mergedInto IS NULL AND NOT deleted`;
  return select(
    tables,
    sql`SELECT 'character' AS type, ifNull(displayName, character) AS name, character, scope, persona, ${score} AS score
        FROM characters_versions FINAL PREWHERE characterId IN (
          SELECT characterId FROM characters_versions WHERE ${isMatch} ORDER BY ${score} DESC, characterId LIMIT ${wanted})
        WHERE ${isMatch} ORDER BY score DESC, characterId`,
  );
}

/** Series, personas, works and characters, by the starts of the words in any of their names. */
export async function search(tables: Selector, { text, ...paging }: { text: string } & Paging): Promise<Page<Match>> {
  const [ofThing, ofPerson] = [new Pattern(text, false), new Pattern(text, true)];
  const shown = paging.offset + paging.limit + 1;
  // A regular's row is replaced after every episode, and stays until a merge.
  const wanted = 3 * shown + 50;
  const found = await Promise.all([
    series(tables, ofThing),
    personas(tables, ofThing, text),
    works(tables, ofThing, text, wanted),
    characters(tables, ofPerson, wanted),
  ]);
  const { items, next } = pageOf(
    best(
      found.flat().filter(({ score }) => score > 0),
      shown,
      ({ score }) => score,
    ),
    paging,
  );
  const labels = await Labels.load(
    tables,
    items.flatMap(({ type, scope }) => (type === "character" ? scope! : [])),
  );
  const blank = { character: null, context: null, scope: null, kind: null, document: null, persona: null };
  return {
    items: items.map(({ score: _score, ...match }) => ({
      ...blank,
      ...match,
      ...(match.type === "character" && { context: labels.scope(match.scope!) }),
    })),
    next,
  };
}
