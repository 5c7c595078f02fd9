import { expect, test } from "vitest";
import { FormCache } from "../../../operators/parser/form-cache.js";
import { hashOf } from "../../../operators/parser/hash.js";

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

test("two spellings with one key keep forms of their own", () => {
  const [one, other] = ["6c5bbu", "8u4t9o"];
  expect(hashOf(one) >>> 2).toBe(hashOf(other) >>> 2);
  const { forms } = new FormCache(8).formsOf([one, other, one].map((text) => ({ text })));
  expect(forms.map(({ text }) => text)).toEqual([one, other, one]);
  expect(forms[0]!.row).not.toBe(forms[1]!.row);
});
