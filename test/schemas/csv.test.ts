import { expect, test } from "vitest";
import { csvRows } from "../../schemas/csv.js";

test("names stay text in a spreadsheet, numbers stay numbers, and nested values are JSON", () => {
  const row = ["=SUM(A1)\n+1", -1, null, [{ word: "a,b" }]];
  expect(csvRows([row])).toBe(`"'=SUM(A1)\n+1",-1,,"[{""word"":""a,b""}]"\r\n`);
});
