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

test.each([
  ["line numbers", "line_no,speaker,text\n10,Oda,Hush.\n2,Pavel,No.\n1,Ines,Go."],
  ["a column called line", "line,speaker,text\n3,Oda,Hush.\n1,Ines,Go.\n2,Pavel,No."],
  ["numbers within scenes", "scene,turn,speaker,text\n2,1,Oda,Hush.\n1,2,Pavel,No.\n1,1,Ines,Go."],
  ["ids that count the rows", "id,speaker,text\n103,Oda,Hush.\n101,Ines,Go.\n102,Pavel,No."],
  ["ids, where a number is missing", "id,line_no,speaker,text\n8,,Pavel,No.\n9,3,Oda,Hush.\n7,1,Ines,Go."],
  ["times", "start,speaker,text\n10:00,Oda,Hush.\n9:58.5,Pavel,No.\n0:03,Ines,Go."],
  ["rows, where ids are only keys", "id,speaker,text\n9041,Ines,Go.\n17,Pavel,No.\n530,Oda,Hush."],
  ["rows, where numbers start again", "number,speaker,text\n1,Ines,Go.\n2,Pavel,No.\n1,Oda,Hush."],
])("speeches are in the order of %s", async (_, text) => {
  expect((await read(text, "csv")).turns.map(({ speaker }) => speaker)).toEqual(["Ines", "Pavel", "Oda"]);
});

test("a speaker cell may be a printed list", async () => {
  const text = `speaker,line\n['Ines Orr'],Go.\n"[""Pat O'Hare"", 'Oda']",No.\n[],Hush.\n"[""Rui""]",So.`;
  expect(await turns(text, "csv")).toEqual(["0 Ines Orr: Go.", "0 Pat O'Hare: No.", "0 ~Oda: No.", "0 ~Rui: So."]);
});

test("R's quoted table with spaces is recognised in a text", async () => {
  const text = '"character" "dialogue"\n"1" "INES" "Go, \\"now\\"."\n"4" "PAVEL" "No."';
  expect(await turns(text)).toEqual(['0 INES: Go, "now".', "0 PAVEL: No."]);
});

test("a speech loses its repeated label and escaped line ends, and Python's None is nobody", async () => {
  const table = "speaker,line\nInes,INES: Halt\\nthere.\nNone,Rain.\nPavel,Listen: no.";
  expect(await turns(table, "csv")).toEqual(["0 Ines: Halt there.", "0 ~Pavel: Listen: no."]);
});
