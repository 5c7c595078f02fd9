import { expect, test } from "vitest";
import { csvRows } from "../../schemas/csv.js";

test("names stay text in a spreadsheet, numbers stay numbers, and nested values are JSON", () => {
  const row = ["=SUM(A1)\n+1", -1, null, [{ word: "a,b" }]];
  expect(csvRows([row])).toBe(`"'=SUM(A1)\n+1",-1,,"[{""word"":""a,b""}]"\r\n`);
});

test("control characters, which would steer a terminal, do not pass, even inside JSON", () => {
  expect(csvRows([["\x1b[2Ja\x07", ["\x9b1m"], "b\tc"]])).toBe('\uFFFD[2Ja\uFFFD,"[""\uFFFD1m""]",b\tc\r\n');
});
