import { childOf, isPlural, reattach } from "../../tuples/tree.js";
import { nounsFor } from "./appositions.js";
import { isDescription } from "../names/labels.js";
import { givenNames } from "../../lexicon/given-names.js";
import { personNouns, relationNouns } from "../../lexicon/person-nouns.js";
import { styles } from "../../lexicon/titles.js";
import { repairPhrase } from "./repair-phrases.js";
import { isTitle, nameSpans, nameWordsIn, spellingOf } from "./name-spans.js";
import { isLong, type Name, parseName } from "../names/name.js";
import type { Line, Mention } from "./person.js";

/** One spelling and everywhere it is used. */
export interface SurfaceForm {
  name: Name;
  spelling: string;
  mentions: Mention[];
  /** A mention that the text gives as the same person's: "Mara Voss, also known as the Kite". */
  sameAs?: Mention;
}

/** "The Captain", "Bo's Wife", "Ana, Queen of Spain", "Bo, the Saxon King" and "the Alcalde, Luis" use a common noun, in spite of the capital. */
function isCapitalisedNoun({ head, first, last, line }: Mention): boolean {
  if (first !== last) {
    const [modifier, noun] = [line.tokens[first]!, line.tokens[last]!];
    if (head.relation === "appos" && childOf(head, "det") && personNouns.has(noun.lower)) return true;
    const isOffice = isTitle(noun) ? isTitle(modifier) || noun.lower === "officer" : modifier.lower === "chief";
    return isOffice && personNouns.has(noun.lower) && !/^m(rs?|s|iss|ister)\b/.test(modifier.lower);
  }
  if (styles.has(head.lower) && /^(your|his|her)$/.test(head.previous?.lower ?? "")) return true;
  if (line.passage.type === "speech" && (isTitle(head) || relationNouns.has(head.lower))) return true;
  if ((personNouns.has(head.lower) || isPlural(head)) && childOf(head, "nmod:poss")) return true;
  if (!childOf(head, "det")) return head.relation === "appos" && personNouns.has(head.lower);
  return personNouns.has(head.lower) || childOf(head, "appos")?.tag === "PROPN";
}

/** "The Lane house" does not mention a Lane. */
const isModifier = ({ head }: Mention) => head.relation === "compound" || head.relation === "amod";

const aliasPhrase =
  /^([,(] )?(who is )?((also|better|now|later|formerly|otherwise) (known as|called|named)|known as|aka|a\.k\.a\.|alias|nicknamed|(whose )?real name( is)?)( the)?( ["“])?$/;

function wordsBetween(one: Mention, next: Mention): string {
  const between = next.first - one.last > 9 ? [] : one.line.tokens.slice(one.last + 1, next.first);
  return between.map(({ lower }) => lower).join(" ");
}

/** A mention's spelling, with the surname that the "Mr." of "Mr. and Mrs. Lane" shares. */
function sharingSurname(mention: Mention, next: Mention | undefined): string {
  const { first, last, line } = mention;
  const isBareTitle = first === last && isTitle(line.tokens[first]!);
  const shares = isBareTitle && next && next.last > next.first && isTitle(line.tokens[next.first]!);
  if (!shares || wordsBetween(mention, next) !== "and") return spellingOf(mention);
  reattach(mention.head, next.head, "conj");
  return `${spellingOf(mention)} ${line.tokens[next.last]!.text}`;
}

/** Every spelling that may be a name, the fullest first. `knownNames` help where the tagger sees a common word. */
export function formsIn(lines: Line[], knownNames: Name[]): SurfaceForm[] {
  const nameWords = nameWordsIn(lines);
  for (const name of knownNames) if (!isDescription(name)) for (const word of name.words) nameWords.add(word);
  const forms = new Map<string, SurfaceForm>();
  for (const line of lines) {
    const spans = nameSpans(line, nameWords);
    spans.forEach(repairPhrase);
    const mentions = spans.filter((span) => !isCapitalisedNoun(span) && !isModifier(span));
    const used = mentions.map((mention, position) => {
      mention.nouns = nounsFor(mention);
      const spelling = sharingSurname(mention, mentions[position + 1]);
      let form = forms.get(spelling);
      if (!form) forms.set(spelling, (form = { name: parseName(spelling), spelling, mentions: [] }));
      form.mentions.push(mention);
      return form;
    });
    for (let next = 1; next < mentions.length; next++) {
      if (!aliasPhrase.test(wordsBetween(mentions[next - 1]!, mentions[next]!))) continue;
      [used[next - 1]!.sameAs, used[next]!.sameAs] = [mentions[next], mentions[next - 1]];
    }
  }
  return inOrderOfCertainty(withoutFamilies([...forms.values()], knownNames), knownNames);
}

/** Where there is a Jack Leary, "Learys" is his family. */
function withoutFamilies(forms: SurfaceForm[], knownNames: Name[]): SurfaceForm[] {
  const longer = [...knownNames, ...forms.map(({ name }) => name)].filter(isLong);
  const surnames = new Set([...longer, ...knownNames].map(({ words }) => words.at(-1)!));
  const isFamily = ({ words: [word] }: Name) =>
    word!.endsWith("s") && surnames.has(word!.slice(0, -1)) && !surnames.has(word!);
  return forms.filter(({ name }) => isLong(name) || givenNames.has(name.words[0]!) || !isFamily(name));
}

/** Full names, then the given names in them, then their other words, and last what may be a short form of one. */
function inOrderOfCertainty(forms: SurfaceForm[], knownNames: Name[]): SurfaceForm[] {
  const full = [...knownNames, ...forms.map(({ name }) => name)].filter(({ words }) => words.length > 1);
  const [given, any] = [new Set(full.map(({ words }) => words[0])), new Set(full.flatMap(({ words }) => words))];
  const doubt = ({ name: { words } }: SurfaceForm) => (given.has(words[0]) ? 0 : any.has(words[0]!) ? 1 : 2);
  return forms.sort((one, other) => fullestFirst(one, other) || doubt(one) - doubt(other));
}

export const fullestFirst = ({ name: one }: { name: Name }, { name: other }: { name: Name }) =>
  other.words.length - one.words.length || other.titles.length - one.titles.length;
