import type { Correction } from "../../../schemas/correction.js";
import { keyOf } from "../../../schemas/keys.js";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { selectFor, type Selector, sql } from "../../analytics/sql.js";
import { PersonaNames } from "../lookups/personas.js";
import { Labels } from "../lookups/works.js";
import { listed } from "../wording.js";
import { charactersIn, formerNameIn, scopeOfCorrection } from "./standing.js";

const WORKS_LISTED = 5;

/** Gives a function that says what any of these corrections does, in the names that people use. */
export async function loadSentences(
  tables: Selector,
  corrections: readonly Correction[],
): Promise<(correction: Correction) => string> {
  const keys = corrections.flatMap((each) => charactersIn(each).map((key) => [scopeOfCorrection(each)!, key] as const));
  const documents = corrections.flatMap((each) => ("documents" in each ? each.documents.slice(0, WORKS_LISTED) : []));
  const [personas, labels, characters] = await Promise.all([
    PersonaNames.load(tables),
    Labels.load(
      tables,
      keys.map(([scope]) => scope),
      documents,
    ),
    selectFor<{ scope: string; character: string; name: string }, readonly [string, string]>(
      tables,
      keys,
      (some) => sql`SELECT scope, character, displayName AS name FROM characters
                    WHERE (scope, character) IN ${some} AND displayName IS NOT NULL AND mergedInto IS NULL`,
    ),
  ]);
  const names = new Map(characters.map(({ scope, character, name }) => [keyOf(scope, character), name]));

  function works(ids: string[]): string {
    const others = ids.length > WORKS_LISTED ? [`${ids.length - WORKS_LISTED} more`] : [];
    return listed([...ids.slice(0, WORKS_LISTED).map((id) => labels.work(id)), ...others]);
  }

  function statement(correction: Extract<Correction, { scope: string }>): string {
    const nameOf = (key: string) => names.get(keyOf(correction.scope, key)) ?? formerNameIn(correction, key);
    switch (correction.type) {
      case "persona":
        return `${nameOf(correction.character)} has the persona ${personas.of(correction.persona)}`;
      case "relationship": {
        const kinds = correction.kinds.map(pairPhraseOf).join(", and ") || "nothing to each other";
        return `${nameOf(correction.subject)} and ${nameOf(correction.object)} are ${kinds}`;
      }
      case "merge":
        return `${nameOf(correction.character)} is the same person as ${nameOf(correction.into)}`;
      case "split":
        return `${nameOf(correction.character)} of ${works(correction.documents)} is someone else, ${correction.name}`;
      case "hide":
        return `${nameOf(correction.character)} is not a character`;
    }
  }

  return (correction) => {
    if (correction.type === "persona-name") return `Persona ${correction.persona} is called ${correction.name}.`;
    if (correction.type === "series") return `The series ${correction.series} has ${works(correction.documents)}.`;
    return `In ${labels.scope(correction.scope)}, ${statement(correction)}.`;
  };
}
