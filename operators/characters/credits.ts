const nameWord = String.raw`(?:\p{Lu}[\p{L}.'’-]*|de[nlr]?|v[ao]n|d[iau]|l[ae]|and|"\p{L}+")`;
const names = String.raw`\p{Lu}[\p{L}.'’-]*(?:[ ,/]+${nameWord}){0,7}`;
const playedBy = String.raw`(?:played|portrayed|voiced|voice) (?:by|of)`;
const credit = new RegExp(
  String.raw`\( ?(?:${names} ?|(?:also )?${playedBy} [^()]{1,80}|${names}[,;] [^()]{1,60})\)|(?:, )?${playedBy} \p{Lu}[\p{L}'’-]*(?: \p{Lu}\.)*(?: \p{Lu}[\p{L}'’-]+){0,2},?`,
  "gu",
);

export interface Uncredited {
  /** The text with spaces for each credit, so that every other word keeps its place. */
  text: string;
  /** Where the words that had a credit end. Whatever has an actor is a character. */
  credited: Set<number>;
}

/** Takes out the actors' names of "Mara (Jane Doe)" and "Mara, played by Jane Doe,". */
export function withoutCredits(prose: string): Uncredited {
  const credited = new Set<number>();
  const text = prose.replace(credit, (found, start: number) => {
    // One word in brackets is as often an abbreviation or a place.
    if (/\p{Ll}.* ./u.test(found)) credited.add(prose[start - 1] === " " ? start - 1 : start);
    return " ".repeat(found.length);
  });
  return { text, credited };
}
