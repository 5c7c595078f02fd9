import { childOf } from "../tuples/tree.js";
import { nounsFor } from "./appositions.js";
import { isDescription } from "./labels.js";
import { personNouns } from "./lexicon/person-nouns.js";
import { isTitle, nameSpans, nameWordsIn, spellingOf } from "./name-spans.js";
import { type Name, parseName } from "./name.js";
import type { Line, Mention } from "./person.js";

/** One spelling and everywhere it is used. */
export interface Form {
  name: Name;
  spelling: string;
  mentions: Mention[];
}

/** "The Captain", "Chief Engineer", "Ana, Queen of Spain" and "the Alcalde, Luis" use a common noun, in spite of the capital. */
function isCapitalisedNoun({ head, first, last, line }: Mention): boolean {
  if (first !== last) {
    const [modifier, noun] = [line.tokens[first]!, line.tokens[last]!];
    const isOffice = isTitle(noun) ? isTitle(modifier) || noun.lower === "officer" : modifier.lower === "chief";
    return isOffice && personNouns.has(noun.lower) && !/^m(rs?|s|iss|ister)\b/.test(modifier.lower);
  }
  if (line.passage.type === "speech" && isTitle(head)) return true;
  if (!childOf(head, "det")) return head.relation === "appos" && personNouns.has(head.lower);
  return personNouns.has(head.lower) || childOf(head, "appos")?.tag === "PROPN";
}

/** "The Lane house" does not mention a Lane. */
const isModifier = ({ head }: Mention) => head.relation === "compound" || head.relation === "amod";

/** Every spelling that may be a name, the fullest first. `knownNames` help where the tagger sees a common word. */
export function formsIn(lines: Line[], knownNames: Name[]): Form[] {
  const nameWords = nameWordsIn(lines);
  for (const name of knownNames) if (!isDescription(name)) for (const word of name.words) nameWords.add(word);
  const forms = new Map<string, Form>();
  for (const line of lines) {
    for (const mention of nameSpans(line, nameWords)) {
      if (isCapitalisedNoun(mention) || isModifier(mention)) continue;
      mention.nouns = nounsFor(mention);
      const spelling = spellingOf(mention);
      if (forms.get(spelling)?.mentions.push(mention)) continue;
      forms.set(spelling, { name: parseName(spelling), spelling, mentions: [mention] });
    }
  }
  return [...forms.values()].sort(fullestFirst);
}

export const fullestFirst = ({ name: one }: { name: Name }, { name: other }: { name: Name }) =>
  other.words.length - one.words.length || other.titles.length - one.titles.length;
