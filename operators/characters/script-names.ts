import { groupBy } from "../relations/lists.js";
import type { Passage } from "../scripts/script.js";
import { isVocative } from "./conversation.js";
import { givenNames } from "./lexicon/given-names.js";
import { describesPerson } from "./lexicon/person-nouns.js";
import type { Form } from "./name-forms.js";
import { namesClash, parseName } from "./name.js";
import type { Line, Mention } from "./person.js";

/** Spellings of one surname that are compared with each other. More would take quadratic time. */
const mostSpellings = 20;

/** For each speech, the labels of whoever else speaks just before and just after it in its scene. */
function neighboursIn(lines: Line[]): Map<Passage, Set<string>> {
  const speeches = [...new Set(lines.map(({ passage }) => passage))].filter(({ type }) => type === "speech");
  return new Map(
    speeches.map((speech, index) => {
      const beside = [speeches[index - 1], speeches[index + 1]].filter((other) => other?.scene === speech.scene);
      const labels = beside.flatMap((other) => other!.speaker ?? []);
      return [speech, new Set(labels.filter((label) => label !== speech.speaker))];
    }),
  );
}

/** What a script shows about the names that are not its speakers' labels. */
export class ScriptNames {
  private readonly neighbours: Map<Passage, Set<string>>;
  private readonly bySurname: Map<string, Form[]>;
  /** The words that the script uses as part of a longer name. */
  private readonly inLongerNames: Set<string>;

  constructor(lines: Line[], forms: Form[]) {
    this.neighbours = neighboursIn(lines);
    this.bySurname = groupBy(forms, ({ name }) => name.words.at(-1)!);
    this.inLongerNames = new Set(forms.flatMap(({ name }) => (name.titles.length + name.words.length > 1 ? name.words : [])));
  }

  /** Scripts are full of capitalised sounds, shots and exclamations, so there a name must look like one. */
  looksLikeName(form: Form): boolean {
    const { name, mentions } = form;
    if (givenNames.has(name.words[0]!) || mentions.some(({ nouns }) => nouns.some(describesPerson))) return true;
    return this.variantsOf(form).some((variant) => variant.name.titles.length > 0);
  }

  /** Whether a name is called out, but never next to a speech of `label`: "Mister Crusher" and his mother's `CRUSHER`. */
  isNeverAnsweredBy({ mentions }: Form, label: string): boolean {
    const calls = this.callsIn(mentions);
    return calls.length > 0 && !this.answersTo(calls).includes(label);
  }

  /** The speaker who is nearly always next to a name's use as a vocative: `LAFORGE` answers to "Geordi". */
  answeringLabel(form: Form, spellings = this.variantsOf(form)): string | undefined {
    const mentions = spellings.flatMap((variant) => variant.mentions);
    const calls = this.callsIn(mentions);
    const answers = this.answersTo(calls);
    const [best, second] = [...groupBy(answers, String).values()].sort((one, other) => other.length - one.length);
    if (!best || best.length < 0.7 * calls.length || best.length === second?.length) return undefined;
    // One call of "Captain Voss" is enough when only `MARA` can be meant, and she has no other title or surname.
    if (best.length === 1 && (form.name.titles.length === 0 || this.hasLongerName(best[0]!))) return undefined;
    // Two people who talk of a third say the name to each other, and nobody calls out their own.
    const isSaidBy = ({ line }: Mention) => line.passage.speaker === best[0];
    return mentions.some(isSaidBy) ? undefined : best[0];
  }

  private hasLongerName(label: string): boolean {
    const { titles, words } = parseName(label);
    return titles.length + words.length > 1 || this.inLongerNames.has(words[0]!);
  }

  private callsIn(mentions: Mention[]): Mention[] {
    return mentions.filter((mention) => this.neighbours.has(mention.line.passage) && isVocative(mention));
  }

  private answersTo(calls: Mention[]): string[] {
    return calls.flatMap(({ line }) => [...this.neighbours.get(line.passage)!]);
  }

  /** "Thorne" and "Mister Thorne". */
  private variantsOf({ name }: Form): Form[] {
    const namesakes = this.bySurname.get(name.words.at(-1)!)!.slice(0, mostSpellings);
    return namesakes.filter((other) => !namesClash(name, other.name));
  }
}
