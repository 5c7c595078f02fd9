import { expect, test } from "vitest";
import { toCsv } from "../../schemas/csv.js";

test("names stay text in a spreadsheet, numbers stay numbers, and nested values are JSON", () => {
  const records = [{ name: "=SUM(A1)\n+1", score: -1, persona: null, top: [{ word: "a,b" }] }];
  expect(toCsv(records)).toBe(`name,score,persona,top\r\n"'=SUM(A1)\n+1",-1,,"[{""word"":""a,b""}]"\r\n`);
});
