import type { RelationArchetype, RelationEmbedding } from "../../schemas/records.js";
import { type Cluster, likeness } from "./archetypes.js";
import { best, groupBy } from "./lists.js";

const SHOWN = { pairs: 8, exchanges: 5, words: 3 };
const COUPLES_READ_FOR_A_LABEL = 30;

const wordsIn = (text: string) => text.toLowerCase().match(/\p{L}[\p{L}'’]{2,}/gu) ?? [];

/** Each word once for each pair that uses it, so that one long speech cannot name an archetype. */
const wordsOf = ({ exchanges }: RelationEmbedding) => [
  ...new Set(exchanges.flatMap(({ line, reply }) => wordsIn(`${line} ${reply}`))),
];

/** The words that most set each group of pairs apart from the others, names aside. */
function labelsOf(groups: RelationEmbedding[][]): string[] {
  const names = new Set(groups.flat().flatMap(({ subject, object }) => wordsIn(`${subject} ${object}`)));
  const wordLists = groups.map((pairs) => pairs.flatMap(wordsOf).filter((word) => !names.has(word)));
  const allWords = wordLists.flat();
  const everywhere = groupBy(allWords, (word) => word);
  return wordLists.map((words) => {
    const surprise = ([word, uses]: [string, string[]]) => {
      const expected = (everywhere.get(word)!.length * words.length) / allWords.length;
      return (uses.length - expected) / Math.sqrt(expected + 1);
    };
    const telling = best(
      groupBy(words, (word) => word),
      SHOWN.words,
      surprise,
    );
    return telling.map(([word]) => word).join(", ");
  });
}

export function describeArchetypes(clusters: Cluster[]): RelationArchetype[] {
  const typical = clusters.map((cluster) =>
    best(
      cluster.members,
      COUPLES_READ_FOR_A_LABEL,
      (couple) => likeness(cluster, couple) ** 2 * Math.log(1 + couple.weight),
    ),
  );
  const labels = labelsOf(typical.map((couples) => couples.flatMap(({ directions }) => directions)));
  return clusters.map(({ archetype, members }, index) => {
    const pairs = typical[index]!.map(({ directions }) => best(directions, 1, ({ bigrams }) => bigrams)[0]!);
    return {
      archetype,
      label: labels[index] || `archetype ${archetype}`,
      size: members.length,
      pairs: pairs.slice(0, SHOWN.pairs).map(({ series, subject, object }) => ({ series, subject, object })),
      exchanges: pairs.flatMap(({ exchanges }) => exchanges.slice(0, 1)).slice(0, SHOWN.exchanges),
      modelVersion: pairs[0]!.modelVersion,
    };
  });
}
