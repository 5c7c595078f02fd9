import { best, groupBy, total } from "../../lists.js";
import type { Passage } from "../../scripts/script.js";
import { firstConjunct } from "../../tuples/tree.js";
import { isVocative } from "./vocatives.js";
import { givenNames } from "../../lexicon/given-names.js";
import { describesPerson } from "../../lexicon/person-nouns.js";
import type { SurfaceForm } from "./surface-forms.js";
import { isLong, type Name, namesClash, parseName, shortens } from "../names/name.js";
import type { Line, Mention } from "./person.js";
import type { LinkConstraints } from "./person-index.js";

/** Spellings of one surname that are compared with each other. More would take quadratic time. */
const mostSpellings = 20;
/** Of the times that a name is called out, how often its bearer must speak just before or after. */
const answeredShare = 0.7;

/** For each speech, the labels of whoever else speaks just before and just after it in its scene. */
export type AdjacentSpeakers = ReadonlyMap<Passage, ReadonlySet<string>>;

export function adjacentSpeakersIn(passages: Passage[]): AdjacentSpeakers {
  const speeches = passages.filter(({ type }) => type === "speech");
  return new Map(
    speeches.map((speech, index) => {
      const beside = [speeches[index - 1], speeches[index + 1]].filter((other) => other?.scene === speech.scene);
      const labels = beside.flatMap((other) => other!.speaker ?? []);
      return [speech, new Set(labels.filter((label) => label !== speech.speaker))];
    }),
  );
}

/** Who speaks next to some mentions. */
interface AdjacentSpeakerCounts {
  mentions: number;
  by(label: string): number;
  /** The label that answers most often, and by how many times more than any other. */
  leader: string | undefined;
  lead: number;
}

const endsOf = ({ words }: Name) => `${words[0]} ${words.at(-1)}`;

const isOath = ({ words }: Name) => /^(jesus|christ|god)$/.test(words.at(-1)!);

/** "Faith, I know not." */
const isExclamation = (mention: Mention) =>
  mention.last === 0 && mention.line.passage.type === "speech" && isVocative(mention);

const isSaidBy = ({ line: { passage } }: Mention, label: string) =>
  passage.type === "speech" && passage.speaker === label;

/** "Tom Reed called" and "I knew Tom Reed", but not "I'm Tom Reed" or "Tom Reed, ship's doctor". */
const isThirdPerson = ({ head }: Mention) =>
  /^(nsubj|i?obj|obl|nmod)/.test(firstConjunct(head).relation) && head.next?.lower !== "here";

/** What a script shows about the names that are not its speakers' labels. */
export class ScriptNames {
  /** The forms, led by those that a namesake answers to: `LANE` must be Mister Lane before "Mrs. Lane" is read. */
  readonly surestFirst: SurfaceForm[];
  private readonly bySurname: Map<string, SurfaceForm[]>;
  /** The words that the script uses as part of a longer name. */
  private readonly inLongerNames: Set<string>;
  private readonly labelWords: Set<string>;
  /** The words that the script also writes in lower case. */
  private readonly commonWords = new Set<string>();

  constructor(
    private readonly adjacent: AdjacentSpeakers,
    forms: SurfaceForm[],
    labels: Name[],
    lines: Line[],
  ) {
    for (const { tokens } of lines)
      for (const { text, lower } of tokens) if (text === lower) this.commonWords.add(lower);
    this.bySurname = groupBy(forms, ({ name }) => name.words.at(-1)!);
    this.inLongerNames = new Set(forms.flatMap(({ name }) => (isLong(name) ? name.words : [])));
    this.labelWords = new Set(labels.flatMap(({ words }) => words));
    const fullNames = forms.filter(({ name }) => name.words.length > 1);
    const weightOf = ({ mentions }: SurfaceForm) =>
      total(mentions, ({ line }) => (line.passage.type === "speech" ? 1 : 3));
    const byEnds = groupBy(fullNames, ({ name }) => endsOf(name));
    const weights = new Map([...byEnds].map(([ends, alike]) => [ends, total(alike, weightOf)]));
    // Of Tom Reed and Tom Jones, `TOM` is the one whom the script names more, and in its action lines.
    const ordered = [
      ...best(fullNames, fullNames.length, ({ name }) => weights.get(endsOf(name))!),
      ...forms.filter(({ name }) => name.words.length === 1),
    ];
    this.surestFirst = best(ordered, forms.length, (form) => this.leadOfNamesake(form));
  }

  /** Whether a speaker's name has run into the word beside it, as in "Welcome Mara" and "Council Member Voss". */
  hasStrayWord({ name, mentions }: SurfaceForm): boolean {
    if (name.words.length === 1 || !name.words.some((word) => this.labelWords.has(word))) return false;
    const [first, second] = name.words as [string, string];
    // A heading can run into the line under it.
    if (
      first === second ||
      (this.labelWords.has(first) && this.labelWords.has(second) && !givenNames.has(first) && mentions.length === 1)
    )
      return true;
    const isStray = (word: string) => !this.labelWords.has(word) && !givenNames.has(word) && this.commonWords.has(word);
    return mentions.length < 3 && name.words.some(isStray);
  }

  /** Scripts are full of capitalised sounds, shots and exclamations, so there a name must look like one. */
  looksLikeName(form: SurfaceForm): boolean {
    const { name, mentions } = form;
    if (isOath(name) || mentions.every(isExclamation)) return false;
    if (givenNames.has(name.words[0]!) || mentions.some(({ nouns }) => nouns.some(describesPerson))) return true;
    return this.variantsOf(form).some((variant) => variant.name.titles.length > 0);
  }

  /**
   * A title and surname belong to whoever answers to them: "Ensign Crusher" is not his mother's `CRUSHER`. And a name
   * that only one speaker says, and says as of someone else, is a namesake's.
   */
  constraintsOn({ name, mentions }: SurfaceForm): LinkConstraints {
    const mayBeRelative = name.titles.length > 0 && name.words.length === 1;
    const { by, leader } = this.speakersAround(mentions.filter(isVocative));
    const most = leader === undefined ? 0 : by(leader);
    const isAnsweredByAnother = (label: string) =>
      mayBeRelative && (name.titleGender ? most > 2 * by(label) : most >= 2 && by(label) === 0);
    const isNamesakeOf = (label: string) =>
      mentions.every((mention) => isSaidBy(mention, label) && isThirdPerson(mention)) &&
      (name.titleGender !== null || !shortens(name, parseName(label)));
    return {
      excludes: ({ label }) => label !== null && (isAnsweredByAnother(label) || isNamesakeOf(label)),
      isOnlyBearer: () => false,
      favours: ({ label }) => label !== null && by(label) > 0,
    };
  }

  /** The speaker who is nearly always next to a name's use as a vocative: `LAFORGE` answers to "Geordi". */
  answeringLabel(form: SurfaceForm): string | undefined {
    const { name } = form;
    // A title may be all that tells a name from a relative's.
    const surname = name.words.at(-1)!;
    const variants = this.variantsOf(form);
    const hasRelative = this.labelWords.has(surname) || variants.length < this.bySurname.get(surname)!.length;
    const mentions = name.titleGender && hasRelative ? form.mentions : variants.flatMap((variant) => variant.mentions);
    const calls = mentions.filter(isVocative);
    const { leader, lead, by, mentions: spoken } = this.speakersAround(calls);
    if (leader === undefined || lead === 0 || by(leader) < answeredShare * spoken || isOath(name)) return undefined;
    // One call of "Captain Voss" is enough when only `MARA` can be meant, and she has no other title or surname.
    const mayBeAnother = this.labelWords.has(surname) || this.hasLongerName(leader);
    if (by(leader) === 1 && (name.titles.length === 0 || mayBeAnother)) return undefined;
    // "Aha!" has a capital only because it opens its sentence.
    if (calls.every(({ first }) => first === 0) && !givenNames.has(name.words[0]!) && !isLong(name)) return undefined;
    // People call each other by name, talk of someone else, and never call out their own.
    const talkedOf = this.speakersAround(mentions).by(leader) - by(leader);
    return talkedOf > by(leader) || mentions.some((mention) => isSaidBy(mention, leader)) ? undefined : leader;
  }

  private leadOfNamesake({ name, mentions }: SurfaceForm): number {
    if (!name.titleGender) return 0;
    const { leader, lead } = this.speakersAround(mentions.filter(isVocative));
    return leader !== undefined && parseName(leader).words.at(-1) === name.words.at(-1) ? lead : 0;
  }

  private hasLongerName(label: string): boolean {
    const name = parseName(label);
    return isLong(name) || this.inLongerNames.has(name.words[0]!);
  }

  private speakersAround(mentions: Mention[]): AdjacentSpeakerCounts {
    const spoken = mentions.flatMap(({ line }) => this.adjacent.get(line.passage) ?? []);
    const counts = new Map<string, number>();
    for (const labels of spoken) for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    const by = (label: string | undefined) => counts.get(label!) ?? 0;
    const [leader, second] = best(counts.keys(), 2, by);
    return { mentions: spoken.length, by, leader, lead: by(leader) - by(second) };
  }

  /** "Thorne" and "Mister Thorne". */
  private variantsOf({ name }: SurfaceForm): SurfaceForm[] {
    const namesakes = this.bySurname.get(name.words.at(-1)!)!.slice(0, mostSpellings);
    return namesakes.filter((other) => !namesClash(name, other.name));
  }
}
