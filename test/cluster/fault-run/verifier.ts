import type { Evidence, History } from "./evidence.js";

const line = (...parts: unknown[]) => JSON.stringify(parts);

function byKey(history: History): Map<string, any[]> {
  const values = new Map<string, any[]>();
  for (const { key, value } of history) if (!values.get(key)?.push(value)) values.set(key, [value]);
  return values;
}

const current = (history: History): any[] => [...byKey(history).values()].flatMap((values) => values.at(-1) ?? []);

/** Compares two lists in which order does not matter and repeats do. */
function compare(what: string, wanted: string[], found: string[]): string[] {
  const surplus = new Map<string, number>();
  for (const item of wanted) surplus.set(item, (surplus.get(item) ?? 0) - 1);
  for (const item of found) surplus.set(item, (surplus.get(item) ?? 0) + 1);
  return [...surplus].flatMap(([item, count]) =>
    count ? `${what}: ${count < 0 ? "lost" : "doubled or resurrected"} ${item}` : [],
  );
}

const inputOf = ({ scripts, summaries }: Evidence["topics"]): History => [
  ...scripts.map(({ key, value }) => ({ key: line("script", key), value })),
  ...summaries.map(({ key, value }) => ({ key: line("summary", key), value })),
];

/** Every readable revision and every removal gave exactly one extraction record, in the order of its input. */
function checkExtractions({ topics }: Evidence): string[] {
  const steps = (history: History) =>
    [...byKey(history)].flatMap(([key, values]) =>
      values.map((value, step) => `${key} step ${step}: ${value?.title ?? "removed"}`),
    );
  const input = inputOf(topics);
  const unreadable = [...byKey(input)].filter(([, values]) => values.at(-1) === "unreadable").map(([key]) => key);
  return [
    ...compare("extractions", steps(input.filter(({ value }) => value !== "unreadable")), steps(topics.extractions)),
    ...compare(
      "dead letters",
      unreadable,
      current(topics.deadLetters).map(({ kind, document }) => line(kind, document)),
    ),
  ];
}

/** No assignment ever went back to an earlier revision, or came back after its removal without a newer one. */
function checkOrder({ topics }: Evidence): string[] {
  const serials = new Map(
    topics.extractions.flatMap(({ value }) => (value ? [[value.revision, Number(value.title)]] : [])),
  );
  return [...byKey(topics.assignments)].flatMap(([key, values]) => {
    let earliestAllowed = 0;
    return values.flatMap((value, step) => {
      const serial = value && serials.get(value.revision);
      if (value && !(serial >= earliestAllowed)) return `assignments: ${key} went back at step ${step}`;
      earliestAllowed = value ? serial : earliestAllowed + Number(values[step - 1] !== null);
      return [];
    });
  });
}

/** The model's outputs and its own totals hold each appearance of the current revisions once. */
function checkCounts({ topics }: Evidence): string[] {
  const extractions = current(topics.extractions);
  const appearances = extractions.flatMap((work) =>
    work.characters.map((character: any) => ({ ...work, ...character })),
  );
  const tuples = appearances.reduce((sum, appearance) => sum + appearance.tuples.length, 0);
  const totals = current(topics.status).find(({ role }) => role === "personas")?.details ?? {};
  const characters = current(topics.characters).flatMap(({ scope, appearances }) => Array(appearances).fill(scope));
  return [
    ...compare(
      "assignments",
      appearances.map(({ kind, document, name, revision }) => line(kind, document, name, revision)),
      current(topics.assignments).map(({ kind, document, character, revision }) =>
        line(kind, document, character, revision),
      ),
    ),
    ...compare(
      "appearances of characters",
      appearances.map(({ series }) => series),
      characters,
    ),
    ...compare(
      "the model's totals",
      [line(extractions.length, appearances.length, tuples)],
      [line(+totals.documents, +totals.appearances, +totals.tuples)],
    ),
  ];
}

function checkTables({ topics, tables }: Evidence): string[] {
  const sources = { works: topics.extractions, ...topics };
  return Object.entries(tables).flatMap(([name, rows]) => {
    const cells = (row: any) => line(...Object.keys(rows[0] ?? row).map((column) => row[column]));
    return compare(`table ${name}`, current(sources[name as keyof typeof tables]).map(cells), rows.map(cells));
  });
}

/** All that is lost, doubled or resurrected. `acknowledged` is how many input records the brokers said they had stored. */
export const verify = (evidence: Evidence, acknowledged: number): string[] => [
  ...compare("input records", [String(acknowledged)], [String(inputOf(evidence.topics).length)]),
  ...[checkExtractions, checkOrder, checkCounts, checkTables].flatMap((check) => check(evidence)),
];
