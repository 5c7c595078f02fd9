import { expect, test } from "vitest";
import { FormCache } from "../../../operators/parser/form-cache.js";

test("a full cache keeps the words that recur, and never gives one row to two words of a batch", () => {
  const cache = new FormCache(8);
  const read = (...texts: string[]) => cache.formsOf(texts.map((text) => ({ text })));
  read("the");
  for (let batch = 0; batch < 50; batch++) {
    const rare = ["a", "b", "c", "d", "e"].map((letter) => letter + batch);
    const { forms, unseen } = read("the", ...rare, "the");
    expect(unseen.map(({ text }) => text)).toEqual(rare);
    expect(new Set(forms.map(({ row }) => row)).size).toBe(6);
  }
});
