import { documentKey } from "../../../schemas/keys.js";
import type { Kind } from "../../../schemas/records.js";
import { selectFor, type Selector, sql } from "../../analytics/sql.js";
import type { Term } from "./criteria.js";

/** One of a character's words, in its sentence. */
export interface WordUse extends Term {
  /** The character's, in the document. */
  name: string;
  text: string;
}

interface Source {
  kind: Kind;
  document: string;
}

interface Row extends Source {
  uses: Array<[name: string, role: Term["role"], word: string, sentence: number]>;
  sentences: Array<[index: number, text: string]>;
}

/** Every use of these words in these documents, by `documentKey`. */
export async function usesOf(tables: Selector, sources: Source[], terms: Term[]): Promise<Map<string, WordUse[]>> {
  const words = JSON.stringify([...new Set(terms.map(({ word }) => word))]);
  const keys = sources.map(({ kind, document }) => [kind, document] as const);
  const rows = await selectFor<Row, readonly [string, string]>(
    tables,
    keys,
    (some) => sql`
      SELECT kind, document,
        arrayFlatten(arrayMap((name, tuples) ->
          arrayMap(said -> (name, said.role, said.word, said.sentence),
            arrayFilter(said -> has(JSONExtract(${words}, 'Array(String)'), said.word), tuples)),
          characters.name, characters.tuples)) AS uses,
        arrayFilter(each -> has(uses.4, each.1), arrayZip(range(length(told)), told)) AS sentences
      FROM (SELECT kind, document, characters, sentences AS told 
        FROM works_versions FINAL PREWHERE (kind, document) IN ${some})`,
  );
  return new Map(
    rows.map((row) => {
      const texts = new Map(row.sentences);
      const uses = row.uses.map(([name, role, word, at]) => ({
        name,
        role,
        word,
        text: texts.get(at) ?? "",
      }));
      return [documentKey(row), uses];
    }),
  );
}
