import { FAMILY_KINDS, type KindName } from "../../../schemas/kinds.js";
import type { Extraction, Link } from "../../../schemas/records.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { relationNouns } from "../../lexicon/person-nouns.js";
import { genderOf, gendersClash, wordSet } from "../../lexicon/word-lists.js";
import { kindOfNoun } from "../../ties/tie-words.js";
import type { CoupleTallies, CoupleTally } from "./couple-tally.js";
import { cueOfAction, cueOfAddress } from "./cue-phrases.js";
import { ONCE } from "./features.js";

/** The strength of a tie that narration states once. Speech may jest, and coreference may err. */
export const STATED = 3;
const [SPOKEN, HINTED] = [2, 1];
/** Above any score that a passage can have by its leanings. */
const STATED_QUOTE = 100;
/** A reader is more convinced by one kiss or "sir" than by an exchange of many words that each lean a little. */
const MERIT_OF_A_LINK = 2.5;

/** These hint at a kind without stating it: a partner may be a lover or a detective. */
const vagueNouns = wordSet(`partner captain chief master editor commander superior kid couple date crush flame companion
  mate neighbor neighbour ally pop associate classmate schoolmate lieutenant deputy coach professor bride groom suitor
  slave opponent student`);

const STATING_ACTIONS: Array<[RegExp, KindName]> = [
  [/^(marry|married|wed)( to)?$/, "spouse"],
  [/^((fall )?love with|fall love|(have|begin|start) affair( with)?|date|engaged? to)$/, "lover"],
  [/^(befriend|become friend( with)?)$/, "friend"],
  [/^work for$/, "subordinate"],
];

function kindStatedBy({ type, word }: Link): KindName | undefined {
  if (type === "tie" || type === "reference") return vagueNouns.has(word) ? undefined : kindOfNoun.get(word);
  return type === "action" || type === "joint"
    ? STATING_ACTIONS.find(([pattern]) => pattern.test(word))?.[1]
    : undefined;
}

/** "Our mother" makes two people siblings, and "their son" a couple. */
const KIND_OF_SHARERS: Partial<Record<KindName, KindName>> = { parent: "sibling", child: "spouse" };

const storyFeatures = (sentence: string): string[] =>
  (sentence.match(/\b[a-z][a-zé]+/g) ?? []).map((word) => {
    const kind = kindOfNoun.get(word) ?? kindOfNoun.get(word.slice(0, -1));
    if (kind) return `tie:near ${kind}`;
    return /^(marr[iy]|love$|affair|engaged)/.test(word) ? `tie:near ${word}` : `story:${word}`;
  });

function featuresOf(link: Link, stated: KindName | undefined): string[] {
  const { type, word, spoken } = link;
  const source = spoken ? "spoken" : "narrated";
  if (type === "address") return [`cue:calls ${word}`, `cue:calls as ${cueOfAddress.get(word) ?? "other"}`];
  if (type === "shared") return [`tie:${source} shared ${kindOfNoun.get(word) ?? "other"}`];
  if (type === "tie" || type === "reference") {
    const kind = stated ?? `maybe ${kindOfNoun.get(word) ?? "other"}`;
    return [`tie:${source} ${type} ${kind}`, `tie:is ${word}`];
  }
  if (stated) return [`tie:${source} action ${stated}`, `tie:does ${word}`];
  const cue = cueOfAction(word);
  const cues = cue ? [`cue:${source} ${cue}`] : [];
  const verb = word.split(" ")[0]!;
  if (spoken) return [...cues, `does:said ${type === "joint" ? "both " : ""}${verb}`];
  return [...cues, `does:${verb}`, type === "joint" ? `does:both ${word}` : `does:${word}`];
}

function strengthOf({ type, spoken }: Link, kind: KindName): number {
  // People call each other friend, enemy and boss far more freely than sister.
  if (type === "reference" || (spoken && !FAMILY_KINDS.includes(kind))) return HINTED;
  return spoken ? SPOKEN : STATED;
}

function noteTies(link: Link, stated: KindName | undefined, couple: CoupleTally, side: number): void {
  const { type, word, count, spoken, sentences } = link;
  // Every later "her father" repeats one decision of coreference, and speech is full of marriages that are only talked about.
  if (stated && type === "reference") couple.tie(stated, side, HINTED, sentences.slice(0, 1));
  else if (stated && (type === "tie" || !spoken)) couple.tie(stated, side, strengthOf(link, stated), sentences);
  const ofSharers = type === "shared" && KIND_OF_SHARERS[kindOfNoun.get(word)!];
  if (ofSharers) couple.tie(ofSharers, side, HINTED, sentences.slice(0, 1));
  if (type === "address" && cueOfAddress.get(word) === "parent") couple.parentCalls[side]! += count;
  const cue = type === "address" ? undefined : cueOfAction(word);
  if (!stated && (cue === "intimacy" || cue === "romance")) couple.romance += count;
}

/**
 * Whom a speaker means by "you" and "we" is a guess, and it was wrong if it makes a woman a brother. "We are brothers"
 * is then wrong of the man too.
 */
function withoutMisreadTies(
  { links, sentences }: Extraction,
  numbered: ReadonlyArray<SeriesCharacter | undefined>,
): Link[] {
  const clashes = (word: string, bearer: number) =>
    gendersClash(relationNouns.get(word) ?? null, genderOf(numbered[bearer]?.gender ?? null));
  return links.filter(({ type, spoken, word, subject, object, sentences: [first] }) => {
    if (!spoken || (type !== "tie" && type !== "reference")) return true;
    return !clashes(word, subject) && !(clashes(word, object) && sentences[first!]!.includes(`${word}s`));
  });
}

/** Counts what a document says between its characters. `characters` are by the extraction's own names. */
export function countLinks(
  source: Extraction,
  characters: ReadonlyMap<string, SeriesCharacter>,
  tallies: CoupleTallies,
): void {
  const { sentences, characters: appearances } = source;
  const numbered = appearances.map(({ name }) => characters.get(name));
  for (const link of withoutMisreadTies(source, numbered)) {
    const { type, subject, object } = link;
    const couple = tallies.of(numbered[subject], numbered[object]);
    if (!couple) continue;
    const side = couple.sideOf(numbered[subject]!);
    const sides = type === "joint" || type === "shared" || type === "together" ? [0, 1] : [side];
    const quoting = (sentence: number) => () => [
      { speaker: type === "address" ? numbered[subject]!.name : null, text: sentences[sentence]! },
    ];
    if (type !== "address") for (const sentence of link.sentences) couple.interactions.add(sentence);
    if (type === "together") {
      for (const sentence of link.sentences) {
        const passage = tallies.passage(storyFeatures(sentences[sentence]!));
        for (const each of sides) couple.count(passage, each);
        couple.offer(passage, side, quoting(sentence));
      }
      continue;
    }
    const stated = kindStatedBy(link);
    const passage = tallies.passage(featuresOf(link, stated));
    for (const each of sides) couple.count(passage, each, ONCE * link.count);
    couple.offer(passage, side, quoting(link.sentences[0]!), MERIT_OF_A_LINK);
    noteTies(link, stated, couple, side);
    if (stated && (type === "tie" || (type !== "reference" && !link.spoken)))
      couple.quote(
        stated,
        side,
        STATED_QUOTE + strengthOf(link, stated) + Number(type === "tie"),
        true,
        quoting(link.sentences[0]!),
      );
  }
}
