import { defer, filter, finalize, map, type Observable, take } from "rxjs";
import type { Log } from "../../pipelines/log.js";
import type { Assignment } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { table } from "./table.js";

const SHOWN = 6;

/** The surest character of each of a few works, each with another persona. */
function leads(assignments: Assignment[]): Assignment[] {
  const shown: Assignment[] = [];
  for (const each of assignments.toSorted((one, other) => other.probability - one.probability)) {
    const isNews = shown.every(({ scope, persona }) => scope !== each.scope && persona !== each.persona);
    if (each.persona !== null && isNews && shown.length < SHOWN) shown.push(each);
  }
  return shown;
}

const rowOf = ({ displayName, character, title, document, persona, personaName }: Assignment) => [
  displayName ?? character,
  title ?? document,
  personaName ?? `persona ${persona}`,
];

/** A few lines about the first assignments to be published, as soon as there are any. */
export function firstPersonas(log: Log): Observable<string> {
  const reading = new AbortController();
  return defer(() => log.read([topics.assignments.name], {}, reading.signal)).pipe(
    map(({ entries }) =>
      leads(entries.flatMap(({ value }) => (value ? [topics.assignments.codec.decode(value)] : []))),
    ),
    filter((shown) => shown.length > 0),
    take(1),
    map((shown) => `\nFirst personas, after ${process.uptime().toFixed(1)} s\n${table(shown.map(rowOf))}`),
    finalize(() => reading.abort()),
  );
}
