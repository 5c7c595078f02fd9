import type { Log } from "../../pipelines/log.js";
import { currentValues, readToEnd } from "../../pipelines/snapshot.js";
import { documentKey } from "../../schemas/keys.js";
import type { Assignment, Character, PersonaShare, RelationEmbedding, Shift } from "../../schemas/records.js";
import { type Topic, topics } from "../../schemas/topics.js";
import { PersonaNames } from "../editorial/lookups/personas.js";
import { Labels, type WorkName } from "../editorial/lookups/works.js";
import type { Export } from "./outputs.js";
import type { Selection } from "./selection.js";

/** How one output is exported. */
export interface Exporter<Value extends object = object> {
  topic: Topic<Value>;
  /** The fields that `namer` puts after the record's own. */
  added?: string[];
  /** Gives a function that sets names beside a record's ids. */
  namer?(log: Log): Promise<(record: Value) => object>;
  /** Absent for an output that is of the whole archive. */
  isIn?(record: Value, selection: Selection): boolean;
  /** Then the records of other scopes need not be decoded. */
  isKeyedByScope?: boolean;
}

async function personaNames(log: Log): Promise<PersonaNames> {
  const profiles = await currentValues(log, topics.profiles);
  return new PersonaNames(new Map(profiles.map(({ persona, name, label }) => [persona, name ?? label])));
}

/** From the assignments, which have the titles and are far smaller than the extractions. */
async function workLabels(log: Log): Promise<Labels> {
  const works = new Map<string, WorkName>();
  for await (const entries of readToEnd(log, [topics.assignments.name])) {
    for (const { value } of entries) {
      if (!value) continue;
      const { kind, document, title, season, episode, released } = topics.assignments.codec.decode(value);
      works.set(documentKey({ kind, document }), { kind, document, title, season, episode, released });
    }
  }
  return Labels.of([...works.values()]);
}

const named = (shares: PersonaShare[], personas: PersonaNames) =>
  shares.map((share) => ({ ...share, personaName: personas.of(share.persona) }));

const assignments: Exporter<Assignment> = {
  topic: topics.assignments,
  async namer(log) {
    const personas = await personaNames(log);
    return (record) => ({ ...record, runnersUp: named(record.runnersUp, personas) });
  },
  isIn: (record, { scope, episode }) => record.scope === scope && (!episode || record.document === episode.document),
};

const characters: Exporter<Character> = {
  topic: topics.characters,
  isKeyedByScope: true,
  added: ["scopeTitle"],
  async namer(log) {
    const [personas, labels] = await Promise.all([personaNames(log), workLabels(log)]);
    const namedShift = (shift: Shift) => ({
      ...shift,
      fromName: personas.of(shift.from),
      toName: personas.of(shift.to),
    });
    return (record) => ({
      ...record,
      mixture: named(record.mixture, personas),
      lastShift: record.lastShift && namedShift(record.lastShift),
      shifts: record.shifts.map(namedShift),
      scopeTitle: labels.scope(record.scope),
    });
  },
  isIn: (record, { scope, episode }) =>
    record.scope === scope && (!episode || episode.characters.has(record.character)),
};

const relations: Exporter<RelationEmbedding> = {
  topic: topics.relationEmbeddings,
  isKeyedByScope: true,
  added: ["scopeTitle", "documentTitle", "archetypeLabel"],
  async namer(log) {
    const [archetypes, labels] = await Promise.all([currentValues(log, topics.relationArchetypes), workLabels(log)]);
    const archetypeLabels = new Map<number | null, string>(
      archetypes.map(({ archetype, label }) => [archetype, label]),
    );
    return (record) => ({
      ...record,
      scopeTitle: labels.scope(record.series),
      documentTitle: record.document && labels.work(record.document),
      archetypeLabel: archetypeLabels.get(record.archetype) ?? null,
    });
  },
  isIn: (record, { scope, episode }) => record.series === scope && (!episode || record.document === episode.document),
};

export const exporters = {
  assignments,
  characters,
  relations,
  profiles: { topic: topics.profiles },
  archetypes: { topic: topics.relationArchetypes },
  "dead-letters": { topic: topics.deadLetters },
} as Record<Export, Exporter>;
