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
  // Undoing one of these corrections rightly brings the same revision back.
  const removers = topics.corrections.filter(({ value }) => value?.type === "hide" || value?.type === "merge");
  const corrected = new Set(
    removers.flatMap(({ value }) => [value.character, value.into]).map((name) => name?.toUpperCase()),
  );
  return [...byKey(topics.assignments)].flatMap(([key, values]) => {
    const mayReturn = corrected.has(values.find(Boolean)?.character.toUpperCase());
    let earliestAllowed = 0;
    return values.flatMap((value, step) => {
      const serial = value && serials.get(value.revision);
      if (value && !(serial >= earliestAllowed)) return `assignments: ${key} went back at step ${step}`;
      earliestAllowed = value ? serial : earliestAllowed + Number(!mayReturn && values[step - 1] !== null);
      return [];
    });
  });
}

/** A rename marks the members of a persona, and who those are is the model's to say. */
const withoutRenames = (corrections?: string[]) => corrections?.filter((type) => type !== "persona-name");

/** What follows from the input alone, whatever a model has learned and in whatever order. */
const SETTLED: Record<keyof Evidence["faultFree"], (value: any) => unknown[] | undefined> = {
  placements: ({ scope, place, corrections }) => [scope, place, corrections],
  assignments: ({ revision, scope, seriesCharacter, tuples, corrections }) => [
    revision,
    scope,
    seriesCharacter,
    tuples,
    withoutRenames(corrections),
  ],
  // The pointer that a merged character leaves behind depends on its having been published.
  characters: ({ mergedInto, appearances, tuples, corrections }) =>
    mergedInto ? undefined : [appearances, tuples, withoutRenames(corrections)],
  relationEmbeddings: ({ bigrams, interactions, corrections }) => [bigrams, interactions, corrections],
  status: ({ role, details }) =>
    role === "personas" ? [details.documents, details.appearances, details.tuples] : undefined,
};

/** The models have the keys, revisions and counts that they have when nothing goes wrong. */
function checkCounts({ topics, faultFree }: Evidence): string[] {
  return (Object.keys(SETTLED) as Array<keyof typeof SETTLED>).flatMap((name) => {
    const facts = (history: History) =>
      [...byKey(history)].flatMap(([key, values]) => {
        const settled = values.at(-1) && SETTLED[name](values.at(-1));
        return settled ? line(key, ...settled) : [];
      });
    return compare(name, facts(faultFree[name]), facts(topics[name]));
  });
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
  ...compare(
    "input records",
    [String(acknowledged)],
    [String(inputOf(evidence.topics).length + evidence.topics.corrections.length)],
  ),
  ...[checkExtractions, checkOrder, checkCounts, checkTables].flatMap((check) => check(evidence)),
];
