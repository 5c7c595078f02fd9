import { select, type Selector, sql } from "../../analytics/sql.js";
import { NotFound } from "../refusal.js";
import { quoted } from "../wording.js";
import { hasName, nearest, theNearestAre } from "./nearest.js";

/** What to call each persona. One that has no name goes by its label. */
export class PersonaNames {
  constructor(private readonly byId: Map<number, string>) {}

  static async load(tables: Selector): Promise<PersonaNames> {
    const query = sql`SELECT persona, ifNull(name, label) AS called FROM personas ORDER BY size DESC, persona`;
    const rows = await select<{ persona: number; called: string }>(tables, query);
    return new PersonaNames(new Map(rows.map(({ persona, called }) => [persona, called])));
  }

  of(persona: number): string {
    return this.byId.get(persona) ?? `persona ${persona}`;
  }

  /** Those with this id or name. An editor may have given one name to several. */
  named(text: string): number[] {
    const all = [...this.byId];
    if (/^\d+$/.test(text) && this.byId.has(Number(text))) return [Number(text)];
    const found = all.filter(([, name]) => hasName(text, [name])).map(([persona]) => persona);
    if (found.length > 0) return found;
    const names = nearest(text, all, ([persona, name]) => [name, String(persona)]).map(([, name]) => name);
    throw new NotFound(`there is no persona ${quoted(text)}.${theNearestAre(names)}`);
  }
}
