import { expect, test } from "vitest";
import { read, turns } from "./reading.js";

test.each([
  ["titles, semicolons and empty rows", 'Salt Road;;\n;;\nEpisode;Character;Line\n1;Ines;"Go; now."\n;;\n1;Pavel;No.'],
  ["tabs and another order", "TEXT\tSPEAKER\r\nGo; now.\tInes\r\nNo.\tPavel\r\n"],
  ["a column that numbers the lines", "line,name,text\n1,Ines,Go; now.\n2,Pavel,No."],
  ["a repeated header and a total", "speaker,line\nInes,Go; now.\nspeaker,line\nPavel,No.\nTotal: 2,"],
  ["a space after each comma", 'speaker, line\nInes, "Go; now."\nPavel, "No."'],
  ["R's row numbers and missing values", '"speaker","text"\n"1","Ines","Go; now."\n"2","Oda",NA\n"3","Pavel","No."'],
  ["the rules of Markdown", "| Speaker | Line |\n|---|:---|\n| Ines | Go; now. |\n| Pavel | No. |"],
  ["a line break in a cell", 'speaker,line\nInes,"Go;\nnow."\nPavel,No.'],
])("reads a table with %s", async (_, text) => {
  expect(await turns(text, "csv")).toEqual(["0 Ines: Go; now.", "0 Pavel: No."]);
});

test("quotation marks in unquoted TSV are text", async () => {
  expect(await turns('speaker\tline\nInes\t"Go," I said.\nPavel\tNo.', "tsv")).toEqual([
    '0 Ines: "Go," I said.',
    "0 Pavel: No.",
  ]);
});

test.each([
  ["speaker,character,line\nA,B,Go.", /"speaker" and "character" could both be the speaker column.*--columns/],
  ["speaker,line\n", /no rows below its header/],
  ["Ines,Go.\nPavel,No.", /no header row names a "speaker" column and a "line" column/],
  ["speaker,line\nInes,Go, now.", /row 2 has more cells than the header/],
  ['speaker,line\nInes,"Go.\nPavel,No.', /row 2 has a stray quotation mark/],
])("refuses a table that could be misread (%#)", async (text, cause) => {
  await expect(read(text, "csv")).rejects.toThrow(cause);
});

test("a quotation that runs over rows of unquoted TSV does not join them", async () => {
  expect(await turns('speaker\tline\nInes\t"Go\nPavel\tNo."', "tsv")).toEqual(['0 Ines: "Go', '0 Pavel: No."']);
});

test("quotation marks may be escaped with a backslash", async () => {
  expect(await turns('speaker,line\nInes,"\\"Go\\" I said."', "csv")).toEqual(['0 Ines: "Go" I said.']);
});

test.each([
  ["an act column", "act,scene,speaker,line\nI,1,Ines,Go.\nI,1,[stage direction],Exit.\n,,Pavel,No.\nII,1,Oda,Hush."],
  ["a type column", "type,speaker,text\nline,Ines,Go.\naction,,Exit.\nline,Pavel,No.\nscene,,Yard\nline,Oda,Hush."],
  ["rows of headings", "speaker,line\nScene,A gate.\nInes,Go.\nPavel,No.\n,EXT. YARD\nOda,Hush."],
])("scenes are told by %s", async (_, text) => {
  expect(await turns(text, "csv")).toEqual(["0 Ines: Go.", "0 Pavel: No.", "1 Oda: Hush."]);
});
