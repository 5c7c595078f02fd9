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

/** How many items two lists have in common before they first differ. */
export function sharedLength<Item>(
  one: readonly Item[],
  other: readonly Item[],
  same: (one: Item, other: Item) => boolean = Object.is,
): number {
  let length = 0;
  while (length < one.length && length < other.length && same(one[length]!, other[length]!)) length++;
  return length;
}

/** The items with the highest scores, best first. Ties keep their order. */
export function best<Item>(items: Iterable<Item>, count: number, scoreOf: (item: Item) => number): Item[] {
  const leaders: Array<{ item: Item; score: number }> = [];
  const cut = () => leaders.sort((one, other) => other.score - one.score).splice(count);
  let bar: number | undefined;
  for (const item of items) {
    const score = scoreOf(item);
    if (bar !== undefined && score <= bar) continue;
    if (leaders.push({ item, score }) < 2 * count) continue;
    cut();
    bar = leaders.at(-1)?.score;
  }
  cut();
  return leaders.map(({ item }) => item);
}

export const total = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const average = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  total(items, amountOf) / items.length;
