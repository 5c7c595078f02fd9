import { interned } from "../interned.js";
import { hashOf } from "./hash.js";

/** What is known of one spelling. */
export interface Form {
  /** One string for all its uses, so that its hash is worked out once for every lookup that follows. */
  text: string;
  lower: string;
  /** Its row of remembered gates. */
  row: number;
  /** The batch in which it was last used, and whether it has been used again since the clock hand last passed. */
  batch: number;
  isReused: boolean;
  /** Its lemma under each tag that it has had. */
  lemmas: Lemmas | null;
}

/** A linked list, since most have one link, and an array would put it two more reads of memory away. */
interface Lemmas {
  fineTag: string;
  lemma: string;
  next: Lemmas | null;
}

/** A small integer. A map compares those in place, where it would fetch each string on its way from memory. */
const keyOf = (text: string): number => hashOf(text) >>> 2;

/** The spellings in use, each with a row. A full cache evicts by the clock algorithm, so that common words stay. */
export class FormCache {
  /** Of two spellings with one key, it holds the later. */
  private readonly byKey = new Map<number, Form>();
  private readonly byRow: Form[] = [];
  private hand = 0;
  private batch = 0;

  /** `rows` must be more than the words of any batch. */
  constructor(private readonly rows: number) {}

  /** The form of each word of a batch, and those among them whose rows are yet to be filled. */
  formsOf(words: ReadonlyArray<{ text: string }>): { forms: Form[]; unseen: Form[] } {
    const batch = ++this.batch;
    const [forms, unseen] = [[] as Form[], [] as Form[]];
    for (const { text } of words) {
      let form = this.byKey.get(keyOf(text));
      if (form?.text !== text) unseen.push((form = this.admit(text)));
      else if (form.batch !== batch) {
        form.batch = batch;
        form.isReused = true;
      }
      forms.push(form);
    }
    return { forms, unseen };
  }

  private admit(slice: string): Form {
    const text = interned(slice);
    const form = {
      text,
      lower: interned(text.toLowerCase()),
      row: this.freeRow(),
      batch: this.batch,
      isReused: false,
      lemmas: null,
    };
    this.byRow[form.row] = form;
    this.byKey.set(keyOf(text), form);
    return form;
  }

  private freeRow(): number {
    if (this.byRow.length < this.rows) return this.byRow.length;
    for (;;) {
      const form = this.byRow[(this.hand = (this.hand + 1) % this.rows)]!;
      if (!form.isReused && form.batch !== this.batch) {
        this.byKey.delete(keyOf(form.text));
        return form.row;
      }
      form.isReused = false;
    }
  }
}
