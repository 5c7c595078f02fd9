import { childOf, type Token } from "../../tuples/tree.js";
import { givenNames } from "../../lexicon/given-names.js";
import type { Gender } from "../../lexicon/word-lists.js";

const nameWord = String.raw`(?:\p{Lu}[\p{L}.'’-]*|de[nlr]?|v[ao]n|d[iau]|l[ae]|and|["'“‘]\p{L}+["'”’])`;
const names = String.raw`(?:v[ao]n |de )?\p{Lu}[\p{L}.'’-]*(?:[ ,/]+${nameWord}){0,7}`;
const playedBy = String.raw`(?:played|portrayed|voiced|voice) (?:by|of)`;
const billing = String.raw`(?:the |an? )?(?:(?:legendary|late|great|young|veteran|famous|child|actor|actress|comedian|singer) ){1,3}`;
const credit = new RegExp(
  String.raw`\( ?(?:${names} ?|(?:also )?${playedBy} [^()]{1,80}|${names}[,;] [^()]{1,60})\)|(?:, )?${playedBy} (?:${billing})?\p{Lu}[\p{L}'’-]*(?: \p{Lu}\.)*(?: \p{Lu}[\p{L}'’-]+){0,2},?`,
  "gu",
);

/** For where each credited word ends: the gender that its actor's name suggests. */
export type Credits = ReadonlyMap<number, Gender | null>;

/** Puts spaces for the actors' names of "Mara (Jane Doe)" and "Mara, played by Jane Doe,", so no other word moves. */
export function withoutCredits(prose: string): { text: string; credits: Credits } {
  const credits = new Map<number, Gender | null>();
  const text = prose.replace(credit, (found, start: number) => {
    // Capitals alone are an abbreviation, as in "the Bureau (FBI)", and one word alone may be a surname.
    const [, first, more] = /(\p{Lu}\p{Ll}+)( \p{Lu})?/u.exec(found) ?? [];
    const gender = more ? givenNames.get(first!.toLowerCase()) : null;
    if (first) credits.set(prose[start - 1] === " " ? start - 1 : start, gender ?? null);
    return " ".repeat(found.length);
  });
  return { text, credits };
}

/** Whether a verb tells who acts in the film: "Jane Doe plays Mara", "stars as a pilot", "starring Jane Doe". */
export function isCasting(verb: Token): boolean {
  if (verb.lemma !== "play") return verb.lemma === "portray" || (verb.lemma === "star" && verb.tag === "VERB");
  const part = childOf(verb, "obj");
  return part !== undefined && (part.lower === "role" || (part.tag === "PROPN" && part.person > 0.5));
}

/** Whether a name stands where an actor's would. */
export const isActor = ({ parent, relation }: Token): boolean =>
  parent !== null && isCasting(parent) && (relation === "nsubj" || (relation === "obj" && parent.lemma === "star"));
