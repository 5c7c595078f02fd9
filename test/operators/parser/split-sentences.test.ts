import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LONGEST_SENTENCE, splitSentences } from "../../../operators/parser/split-sentences.js";

const split = (text: string) => splitSentences(text).map((words) => words.map((word) => word.text).join(" "));

describe("words", () => {
  it.each([
    ["Mara doesn't know she’s Bo's heir", "Mara does n't know she ’s Bo 's heir"],
    ["I CAN'T, I cannot, I'm gonna go", "I CA N'T , I can not , I 'm gon na go"],
    ["the twins' ex-wife and father-in-law", "the twins ' ex-wife and father-in-law"],
    ["Jean-Luc O'Hara meets Dae-su", "Jean-Luc O'Hara meets Dae-su"],
    ["a London-based, well-off heir", "a London - based , well - off heir"],
    ["$10,000.50 at 9:30 from AT&T", "$ 10,000.50 at 9:30 from AT&T"],
    ["Zoë waits—then runs--fast", "Zoë waits — then runs -- fast"],
    ["Mara[1] flees[citation needed] home{{cite web|t={{x}}}}, alone<ref>A book</ref>", "Mara flees home , alone"],
    ["[[Mara Voss|Mara]] meets [[Bo]] {{unclosed", "Mara meets Bo unclosed"],
    ["Ma\u00adra meets Bo\u200b", "Ma\u00adra meets Bo"],
  ])("%s", (text, expected) => expect(split(text)).toEqual([expected]));
});

describe("sentences", () => {
  it.each([
    [
      "Dr. Voss meets J. R. Lane and MRS. LANE. They talk.",
      ["Dr. Voss meets J. R. Lane and MRS. LANE .", "They talk ."],
    ],
    ["He joins the U.S. Army in St. Louis.", ["He joins the U.S. Army in St. Louis ."]],
    ["He leaves the U.S. She stays.", ["He leaves the U.S.", "She stays ."]],
    ["So do I. Mara agrees.", ["So do I .", "Mara agrees ."]],
    ['She says "Run." "Why?" he asks.', ['She says " Run . "', '" Why ? " he asks .']],
    ['"Help!" Ana cries. Bo comes.', ['" Help ! " Ana cries .', "Bo comes ."]],
    ["Bo dies.[2] Ana weeps.{{fact}}She leaves.", ["Bo dies .", "Ana weeps .", "She leaves ."]],
    ["Bo waits... and waits. (He is late.) Ana goes.", ["Bo waits ... and waits .", "( He is late . )", "Ana goes ."]],
    ["Part one\r\n\r\nBo walks\nhome", ["Part one", "Bo walks home"]],
    [" \n[1] ", []],
  ])("%s", (text, expected) => expect(split(text)).toEqual(expected));

  it("cuts an endless sentence at commas, and loses no word", () => {
    const pieces = splitSentences("Bo runs and hides , ".repeat(1000));
    expect(pieces.flat()).toHaveLength(5000);
    expect(pieces.every((piece) => piece.length <= LONGEST_SENTENCE && piece.at(-1)!.text === ",")).toBe(true);
  });

  it.each(["{{", "[", "<ref>", ".", '."', ". ) ", "a-", "A.", "1,", " ", "'s", "x", "www."])(
    "gets through 200,000 repeats of %j",
    (unit) => {
      const words = splitSentences(`${unit.repeat(200_000)} end`).flat();
      expect(words.at(-1)!.text).toBe("end");
    },
  );

  it("gives every word its place in the text, in order", () => {
    const fragment = fc.oneof(
      fc.string({ unit: "grapheme", maxLength: 4 }),
      fc.constantFrom(..."Mr. |n't|. |\n\n|[1]|-|\"|{{|Bo".split("|")),
    );
    const isInPlace = (fragments: string[]) => {
      const text = fragments.join("");
      const words = splitSentences(text).flat();
      return words.every(
        (word, index) =>
          word.text !== "" &&
          text.slice(word.start, word.end) === word.text &&
          word.start >= (words[index - 1]?.end ?? 0),
      );
    };
    fc.assert(fc.property(fc.array(fragment, { maxLength: 30 }), isInPlace), { seed: 1, numRuns: 500 });
  });
});
