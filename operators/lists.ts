/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function tally<Label>(labels: Iterable<Label>): Map<Label, number> {
  const counts = new Map<Label, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

export const chunksOf = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, chunk) => items.slice(chunk * size, (chunk + 1) * size));

/** The items with the highest scores, best first. Ties keep their order. */
export const best = <Item>(items: Iterable<Item>, count: number, scoreOf: (item: Item) => number): Item[] =>
  Array.from(items, (item) => ({ item, score: scoreOf(item) }))
    .sort((one, other) => other.score - one.score)
    .slice(0, count)
    .map(({ item }) => item);

export const total = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const average = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  total(items, amountOf) / items.length;
