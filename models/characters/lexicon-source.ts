/** Sorted words as the body of a template literal, wrapped to the line width. */
export const wrapped = (words: string[]): string =>
  `${words.toSorted().join(" ")} `.replace(/(.{1,90}) /g, "$1\n    ").trim();

export const lexiconFile = (name: string): URL => new URL(`../../operators/lexicon/${name}.ts`, import.meta.url);
