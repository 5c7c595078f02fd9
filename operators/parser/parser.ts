import { interned } from "../interned.js";
import { chunksOf } from "../lists.js";
import { annotate } from "./annotate.js";
import { type Form, FormCache } from "./form-cache.js";
import { GateTable, type TableKernel } from "./gate-table.js";
import { groupsOf, Layout, longestFirst } from "./layout.js";
import { lemmaOf } from "./lemmas.js";
import { Lexicon } from "./lexicon.js";
import { Network } from "./network.js";
import { wordAt, type Parser, type Sentence, type Word } from "./sentence.js";
import { cutToLength, splitSentences } from "./split-sentences.js";
import { decodeModel } from "./weights.js";
import { Workspace } from "./workspace.js";

/** Small enough that a batch's gates stay in the processor's cache. */
const BATCH_WORDS = 320;
/** The kernel multiplies this many rows in the time of one. */
const ROWS_AT_ONCE = 4;
/** Each stage takes this many words in one go, because its tables push those of the last out of that cache. */
const GROUP_WORDS = 16_384;
const REMEMBERED_FORMS = 32_768;
const WORKSPACE_MEGABYTES = 128;

/** Tags, lemmatises and parses English. A sentence's result does not depend on what else is in the call. */
export class NeuralParser implements Parser {
  readonly #space: Workspace<TableKernel>;
  readonly #lemmaExceptions: ReadonlyMap<string, string>;
  readonly #lexicon: Lexicon;
  readonly #network: Network;
  readonly #forms = new FormCache(REMEMBERED_FORMS);
  readonly #formGates: GateTable;

  constructor(kernel: WebAssembly.Module, weights: Uint8Array) {
    this.#space = new Workspace(kernel, WORKSPACE_MEGABYTES);
    const model = decodeModel(this.#space, weights);
    this.#lemmaExceptions = new Map(Object.entries(model.lemmas));
    this.#lexicon = new Lexicon(this.#space, model);
    this.#network = new Network(this.#space, model);
    this.#formGates = new GateTable(this.#space, REMEMBERED_FORMS, model.weights.layers[0]!.input.columns);
  }

  parse(texts: readonly string[]): Sentence[][] {
    const parsed = texts.map(splitSentences);
    this.#parseAll(parsed.flat());
    return parsed;
  }

  /** Offsets count as if one space stood between words. */
  parseWords(sentences: readonly (readonly string[])[]): Sentence[] {
    const cut = sentences.map((texts) => {
      let end = -1;
      return cutToLength(texts.map((text) => wordAt(text, (end += text.length + 1) - text.length)));
    });
    this.#parseAll(cut.flat());
    return cut.map(joinTrees);
  }

  #parseAll(sentences: Sentence[]): void {
    for (const group of groupsOf(sentences, GROUP_WORDS)) this.#parseGroup(group);
  }

  #parseGroup(group: Sentence[]): void {
    const words = ([] as Word[]).concat(...group);
    const forms = this.#formsOf(words);
    const rows = forms.map(({ row }) => row);
    let end = 0;
    const placed = group.map((sentence) => {
      const { length } = sentence;
      return { sentence, length, rows: rows.slice(end, (end += length)) };
    });
    // Sentences of one length end together, so that the last steps of a batch have as many rows as its first.
    for (const batch of groupsOf(placed.sort(longestFirst), BATCH_WORDS, ROWS_AT_ONCE)) {
      this.#space.scoped(() => this.#parseBatch(batch));
    }
    words.forEach((word, index) => {
      const form = forms[index]!;
      word.text = form.text;
      word.lower = form.lower;
      word.lemma = this.#lemmaOf(form, word.fineTag);
    });
  }

  /** `rows` are those of a sentence's words in the table of gates. */
  #parseBatch(batch: Array<{ sentence: Sentence; rows: number[] }>): void {
    const layout = new Layout(batch.map(({ rows }) => rows.length));
    const words = ([] as Word[]).concat(...batch.map(({ sentence }) => sentence));
    const rows = ([] as number[]).concat(...batch.map((each) => each.rows));
    annotate(this.#network, this.#formGates.load(layout.wordOfStepRow.map((word) => rows[word]!)), layout, words);
  }

  #lemmaOf(form: Form, fineTag: string): string {
    for (let known = form.lemmas; known; known = known.next) if (known.fineTag === fineTag) return known.lemma;
    const lemma = interned(lemmaOf(form.text, fineTag, this.#lemmaExceptions, this.#lexicon.vocabulary));
    form.lemmas = { fineTag, lemma, next: form.lemmas };
    return lemma;
  }

  #formsOf(words: Word[]): Form[] {
    const { forms, unseen } = this.#forms.formsOf(words);
    for (const some of chunksOf(unseen, BATCH_WORDS)) {
      const spellings = some.map(({ text }) => this.#lexicon.spell(text));
      const rows = some.map(({ row }) => row);
      this.#space.scoped(() => this.#formGates.store(rows, this.#network.gates[0]!(this.#lexicon.embed(spellings))));
    }
    return forms;
  }
}

/** Makes one tree again of a sentence that was cut, by hanging each later piece from the first one's root. */
function joinTrees(pieces: Sentence[]): Sentence {
  const [sentence = [], ...rest] = pieces;
  const root = sentence.findIndex((word) => word.head < 0);
  for (const piece of rest) {
    const offset = sentence.length;
    for (const word of piece) {
      sentence.push(
        word.head < 0 ? { ...word, head: root, relation: "parataxis" } : { ...word, head: word.head + offset },
      );
    }
  }
  return sentence;
}
