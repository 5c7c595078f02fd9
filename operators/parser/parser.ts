import { annotate } from "./annotate.js";
import { type Form, FormCache } from "./form-cache.js";
import { batchesOf, Layout } from "./layout.js";
import { lemmaOf } from "./lemmas.js";
import { Lexicon } from "./lexicon.js";
import { Network } from "./network.js";
import { wordAt, type Parser, type Sentence, type Word } from "./sentence.js";
import { cutToLength, splitSentences } from "./split-sentences.js";
import { decodeModel, type Model } from "./weights.js";
import { Workspace, type Matrix } from "./workspace.js";

/** Small enough that a batch's gates stay in the processor's cache. */
const BATCH_WORDS = 320;
const REMEMBERED_FORMS = 16_384;
const WORKSPACE_MEGABYTES = 128;

/** Tags, lemmatises and parses English. A sentence's result does not depend on what else is in the call. */
export class NeuralParser implements Parser {
  readonly #space: Workspace;
  readonly #model: Model;
  readonly #lexicon: Lexicon;
  readonly #network: Network;
  readonly #forms = new FormCache(REMEMBERED_FORMS);
  /** The first layer's gates depend on the spelling alone, so they are computed once for each. */
  readonly #formGates: Matrix;

  constructor(kernel: WebAssembly.Module, weights: Uint8Array) {
    this.#space = new Workspace(kernel, WORKSPACE_MEGABYTES);
    this.#model = decodeModel(this.#space, weights);
    this.#lexicon = new Lexicon(this.#space, this.#model);
    this.#network = new Network(this.#space, this.#model);
    this.#formGates = this.#space.matrix(REMEMBERED_FORMS, this.#model.weights.layers[0]!.input.columns);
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
    for (const batch of batchesOf(sentences, BATCH_WORDS)) this.#space.scoped(() => this.#parseBatch(batch));
  }

  #parseBatch(batch: Sentence[]): void {
    const layout = new Layout(batch.map((sentence) => sentence.length));
    const words = ([] as Word[]).concat(...batch);
    const forms = this.#formsOf(words);
    const rows = layout.wordOfStepRow.map((word) => forms[word]!.row);
    annotate(this.#network, this.#space.gather(this.#formGates, rows), layout, words);
    words.forEach((word, index) => {
      const form = forms[index]!;
      word.text = form.text;
      word.lower = form.lower;
      word.lemma = this.#lemmaOf(word, form);
    });
  }

  #lemmaOf({ text, fineTag }: Word, { lemmas }: Form): string {
    for (const known of lemmas) if (known.fineTag === fineTag) return known.lemma;
    const lemma = lemmaOf(text, fineTag, this.#model.lemmas, this.#lexicon.vocabulary);
    lemmas.push({ fineTag, lemma });
    return lemma;
  }

  #formsOf(words: Word[]): Form[] {
    const { forms, unseen } = this.#forms.formsOf(words);
    const gates = this.#network.gates[0]!(this.#lexicon.embed(unseen.map(({ text }) => this.#lexicon.spell(text))));
    unseen.forEach(({ row }, index) => this.#space.copyRow(gates, index, this.#formGates, row));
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
