/** A run of rows. */
export interface Run {
  first: number;
  count: number;
}

/** One step of a recurrence: the words at one position, of which the first `carried` follow on from `previous`. */
export interface Step extends Run {
  previous: number;
  carried: number;
}

/**
 * A batch of sentences, longest first, in two orders. In reading order a sentence's words are adjacent. In step order
 * all first words come first, then all second words, so that a recurrence takes each position as one product.
 */
export class Layout {
  readonly sentences: Run[] = [];
  /** The steps from left to right, and from right to left. */
  readonly directions: Step[][];
  readonly stepRowOfWord: Int32Array;
  readonly wordOfStepRow: Int32Array;

  constructor(lengths: readonly number[]) {
    let words = 0;
    for (const count of lengths) {
      this.sentences.push({ first: words, count });
      words += count;
    }
    this.stepRowOfWord = new Int32Array(words);
    this.wordOfStepRow = new Int32Array(words);
    const positions: Run[] = [];
    for (let row = 0; row < words;) {
      const first = row;
      for (const sentence of this.sentences) {
        if (sentence.count <= positions.length) break;
        const word = sentence.first + positions.length;
        this.stepRowOfWord[word] = row;
        this.wordOfStepRow[row++] = word;
      }
      positions.push({ first, count: row - first });
    }
    this.directions = [positions, positions.toReversed()].map((runs) => runs.map(stepAfterPrevious));
  }
}

function stepAfterPrevious({ first, count }: Run, index: number, runs: Run[]): Step {
  const before = index > 0 ? runs[index - 1]! : { first: 0, count: 0 };
  return { first, count, previous: before.first, carried: Math.min(count, before.count) };
}

/** Groups adjacent sentences into about this many words, and a `multiple` of sentences. */
export function* groupsOf<Words extends { length: number }>(sentences: Iterable<Words>, words: number, multiple = 1) {
  let group: Words[] = [];
  let size = 0;
  for (const sentence of sentences) {
    group.push(sentence);
    size += sentence.length;
    if (size < words || group.length % multiple > 0) continue;
    yield group;
    group = [];
    size = 0;
  }
  if (size > 0) yield group;
}

export const longestFirst = (one: { length: number }, other: { length: number }): number => other.length - one.length;

/** Groups of about this many words, each with its longest sentence first. */
export function* batchesOf<Words extends { length: number }>(sentences: Iterable<Words>, words: number) {
  for (const group of groupsOf(sentences, words)) yield group.sort(longestFirst);
}
