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
  lemmas: Array<{ fineTag: string; lemma: string }>;
}

/** The spellings in use, each with a row. A full cache evicts by the clock algorithm, so that common words stay. */
export class FormCache {
  private readonly byText = new Map<string, Form>();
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
      let form = this.byText.get(text);
      if (!form) unseen.push((form = this.admit(text)));
      else if (form.batch !== batch) {
        form.batch = batch;
        form.isReused = true;
      }
      forms.push(form);
    }
    return { forms, unseen };
  }

  private admit(slice: string): Form {
    // A copy, because a slice would keep the whole of its document alive.
    const text = slice.length < 13 ? slice : Array.from(slice).join("");
    const form = {
      text,
      lower: text.toLowerCase(),
      row: this.freeRow(),
      batch: this.batch,
      isReused: false,
      lemmas: [],
    };
    this.byRow[form.row] = form;
    this.byText.set(text, form);
    return form;
  }

  private freeRow(): number {
    if (this.byRow.length < this.rows) return this.byRow.length;
    for (;;) {
      const form = this.byRow[(this.hand = (this.hand + 1) % this.rows)]!;
      if (!form.isReused && form.batch !== this.batch) {
        this.byText.delete(form.text);
        return form.row;
      }
      form.isReused = false;
    }
  }
}
