import { concatMap, defer, filter, finalize, map, type Observable, take } from "rxjs";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import type { Assignment } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { table } from "./table.js";

const SHOWN = 6;

export async function personaLabels(log: Log): Promise<Map<number | null, string>> {
  return new Map((await currentValues(log, topics.profiles)).map(({ persona, label }) => [persona, label]));
}

/** The best-evidenced character of each of a few works. */
function leads(assignments: Assignment[]): Assignment[] {
  const seen = new Set<string>();
  return assignments
    .filter(({ persona }) => persona !== null)
    .sort((a, b) => b.tuples - a.tuples)
    .filter(({ scope }) => !seen.has(scope) && seen.add(scope))
    .slice(0, SHOWN);
}

/** A few lines about the first assignments to be published, as soon as there are any. */
export function firstPersonas(log: Log): Observable<string> {
  const reading = new AbortController();
  return defer(() => log.read([topics.assignments.name], {}, reading.signal)).pipe(
    map(({ entries }) =>
      leads(entries.flatMap(({ value }) => (value ? [topics.assignments.codec.decode(value)] : []))),
    ),
    filter((shown) => shown.length > 0),
    take(1),
    concatMap(async (shown) => {
      const labels = await personaLabels(log);
      const rows = shown.map(({ seriesCharacter, title, document, persona }) => [
        seriesCharacter,
        title ?? document,
        labels.get(persona) ?? `persona ${persona}`,
      ]);
      return `\nFirst personas, after ${process.uptime().toFixed(1)} s\n${table(rows)}`;
    }),
    finalize(() => reading.abort()),
  );
}
