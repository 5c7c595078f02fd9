import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readPaths } from "../../../runtime/ingest/read-paths.js";
import { pdfOf, writers } from "../../operators/scripts/writers.js";
import { temporaryFolder } from "../../support/folders.js";
import { itemsIn, outline, read } from "./ingesting.js";

const SCRIPT = "INES: Halt.\nPAVEL: Why?\n";
const PROSE = "Ines guards a gate. Pavel tries to pass.";

test("a folder gives each file its kind and default id, in natural order", async () => {
  const files = {
    "Salt/Season 1/S01E02.txt": SCRIPT,
    "films/a10.md": `# Gate\n\n${PROSE}`,
    "films/a9.txt": PROSE,
    "poster.png": "x",
    "README.md": PROSE,
    ".hidden.txt": SCRIPT,
  };
  expect(outline(await read(files))).toEqual([
    "summary films/a9",
    "summary films/a10",
    "skipped: .png is not a known format",
    "skipped: it describes the folder",
    "script Salt/s01e02",
  ]);
});

test("flags win over the manifest, and the manifest over the header", async () => {
  const files = {
    "a.txt": `Series: Header\nTitle: Gate\nSeason: 9\n${SCRIPT}`,
    "b.txt": SCRIPT,
    "manifest.csv": "File;Series;Season;Episode;Genres\na.txt;Listed;1;2;Drama, Western",
  };
  const [a, b] = await read(files, { series: "Salt" });
  expect(a.document).toMatchObject({ id: "Salt/s01e02", title: "Gate", genres: ["Drama", "Western"] });
  expect(b.document.id).toBe("Salt/b");
});

test("a broken manifest refuses its files, so that none gets a wrong id", async () => {
  expect(outline(await read({ "a.txt": SCRIPT, "manifest.json": "[{" }))[0]).toMatch(
    /refused: its manifest .* not valid JSON/,
  );
});

test("a PDF is published as laid-out text", async () => {
  const [{ document }] = await read({ "a.pdf": pdfOf([writers.screenplay([[{ speaker: "INES", text: "Halt." }]])]) });
  expect(document).toMatchObject({ content: null, format: null, text: expect.stringMatching(/ {30}INES\n {20}Halt/) });
});

test("a table is split into episodes, even with rows out of order or merged cells", async () => {
  const table = "Season,Episode,Who,Said\nSeason 1,1,Ines,Halt.\n,,Pavel,Why?\n1,2,Oda,Hush.\n1,1,Ines,Toll.";
  const found = await read({ "salt.csv": table });
  expect(outline(found)).toEqual(["script salt/s01e01", "script salt/s01e02"]);
  expect(found[0].document.text).toBe("scene,speaker,line\n,Ines,Halt.\n,Pavel,Why?\n,Ines,Toll.");
});

test("a row that belongs to no episode is refused, not made an episode of its own", async () => {
  const found = await read({ "a.csv": "season,episode,name,line\n1,,Ines,Halt.\n2,1,Pavel,Why?" });
  expect(outline(found)).toEqual(["refused: row 2 has no episode: fill it in"]);
});

test.each(["\r", "\r\n", "\r\r\n"])("line ends %j and decomposed accents give the clean text", async (lineEnd) => {
  const text = "RENÉE\nHalt.\n\nPAVEL\nWhy?\n";
  const [{ document }] = await read({ "a.fountain": text.normalize("NFD").replaceAll("\n", lineEnd) });
  expect(document.text).toBe(text);
});

test("--columns settles an ambiguous table", async () => {
  const files = { "a.csv": "speaker,character,line\nA. Actor,Ines,Halt." };
  expect(outline(await read(files))[0]).toMatch(/could both be the speaker column/);
  expect((await read(files, { columns: { speaker: "Character" } }))[0].document.text).toContain("Ines");
});

test("a table of summaries tells a remake by its year, and refuses a row that it cannot tell apart", async () => {
  const found = await read({ "f.csv": `Title,Year,Plot\nGate,1950,${PROSE}\nGate,1990,${PROSE}\nGate,1990,Other.` });
  expect(outline(found)).toEqual([
    "summary f/Gate (1950)",
    "summary f/Gate (1990)",
    'refused: row 3 is also "f/Gate (1990)": give each its own id',
  ]);
});

test("JSON Lines go on past a bad record, which keeps its identity", async () => {
  const records = [
    JSON.stringify({ ID: 7, Text: PROSE, Season: "2" }),
    '{"id": "cut", "text": "Ines',
    "",
    JSON.stringify({ id: "odd", text: PROSE, season: "soon" }),
    JSON.stringify({ series: "Salt", season: 1, episode: 2, text: SCRIPT }),
    `{"id": "deep", "text": ${"[".repeat(9000)}${"]".repeat(9000)}}`,
  ];
  expect(await read({ "a.jsonl": `\uFEFF${records.join("\r\n")}` })).toMatchObject([
    { kind: "summary", document: { id: "7", season: 2 } },
    { place: expect.stringMatching(/a\.jsonl, line 2$/), unreadable: { id: "cut" } },
    { place: expect.stringMatching(/line 4$/), cause: expect.stringMatching(/^season: /), unreadable: { id: "odd" } },
    { kind: "script", document: { id: "Salt/s01e02" } },
    { cause: "it is nested past the limit of 100 levels" },
  ]);
});

test("a CMU folder, gzipped or not, joins plots to films and casts and passes over its odd rows", async () => {
  const role = (name: string, age: string) => `5\t/m/a\t1990\t${name}\t\tF\t\t\tAn Actor\t${age}\t\t\t`;
  const found = await read({
    "plot_summaries.txt.gz": gzipSync(`5\t{{Plot}} ${PROSE}\n6\t${PROSE}\n`),
    "movie.metadata.tsv":
      '4\t/m/b\tNo Plot\t\t\t\t{}\t{}\t{}\n5\t/m/a\tGate\t1990-02-03T20:00\t\t\t{}\t{}\t{"/m/g": "Drama"}\n',
    "character.metadata.tsv": [role("Ines", "31"), role("", "40"), role("Ines", "9"), role("Oda", "-7896")].join("\n"),
    "name.clusters.txt": "Ines Orr\t/m/c\n",
  });
  const cast = [
    { name: "Ines", gender: "F", age: 31 },
    { name: "Oda", age: null },
  ];
  expect(found).toMatchObject([
    { kind: "summary", document: { id: "5", title: "Gate", released: "1990-02-03", genres: ["Drama"], cast } },
    { kind: "summary", document: { id: "6", title: null, cast: [] } },
  ]);
});

test.each([
  ["Salt/cast.csv", "Name,Aliases,Gender,Age\nInes Orr,INES; The Warden,F,31"],
  ["tv/Salt.cast.json", '[{"name": "Ines Orr", "aliases": ["INES", "The Warden"], "gender": "F", "age": 31}]'],
  ["Salt.cast.csv", "Character,Alias 1,Alias 2,Sex,Age\nInes Orr,INES,The Warden,F,31.0\nTotal,,,,31"],
  ["Salt.cast.csv", "name,nickname,gender,age\nInes Orr,INES,F,n/a\nInes Orr,The Warden,,31"],
  ["Salt.cast.csv", `name,aliases,gender,age\nInes Orr,"['INES', 'The Warden']",F,31`],
  [
    "Salt.cast.json",
    '[{"name": "A. Actor", "character": "Ines Orr", "aka": "INES; The Warden", "sex": "F", "age": "31"}]',
  ],
])("%s is the cast of the series that it names", async (name, text) => {
  const members = [{ name: "Ines Orr", aliases: ["INES", "The Warden"], gender: "F", age: 31 }];
  expect(await read({ [name]: text })).toMatchObject([{ cast: { series: "Salt", members } }]);
});

test("unlabelled dialogue is not mistaken for a summary", async () => {
  expect(outline(await read({ "a.txt": "Who is there?\nOnly me.\n".repeat(20) }))[0]).toMatch(/^refused: no speech/);
});

test.each([
  "- Who is there? - Only me. - Are you alone? - I have my mule. - You may pass.",
  "Ines ~ I need your pass.\nPavel ~ I left it at home.\nInes ~ Then you wait.\nPavel ~ You are cruel to me.",
  '"I need your pass."\n"I left it at home."\n"Then you wait."\n"You are cruel to me."',
])("a few lines of talk in no known form are refused, not made a summary (%#)", async (text) => {
  expect(outline(await read({ "a.txt": text }))[0]).toMatch(/^refused: no speech/);
});

test("a summary may quote its characters", async () => {
  const text = '"I need your pass," says Ines. Pavel answers, "You know me, and I know you." She lets him in.';
  expect(outline(await read({ "a.txt": text }))).toEqual(["summary a"]);
});

test("a gzip file that unpacks to a hundred times its size is refused", async () => {
  const found = await read({ "a.jsonl.gz": gzipSync(Buffer.alloc(20 << 20, `${" ".repeat(999)}\n`)) });
  expect(outline(found)).toEqual([expect.stringMatching(/over the limit of 100 times its size/)]);
});

test("a looping link, a dangling link and an oversized file do not stop the others", async () => {
  const folder = temporaryFolder({ "big.txt": "", "z.txt": SCRIPT });
  truncateSync(join(folder, "big.txt"), 9 << 20);
  symlinkSync(folder, join(folder, "loop"));
  symlinkSync(join(folder, "gone"), join(folder, "link.txt"));
  expect(outline(await itemsIn(folder))).toEqual([
    "refused: it is over the limit of 8 MiB: split it",
    "refused: there is no such file or folder",
    "script z",
  ]);
});

test("a cast may map each name to its aliases", async () => {
  const [{ cast }] = await read({ "Salt.cast.json": '{"Ines Orr": ["INES"]}' });
  expect(cast.members).toMatchObject([{ name: "Ines Orr", aliases: ["INES"] }]);
});

test.each([
  ["cast.csv", "name,age\nInes,40s", /the age "40s" of row 2 is not a whole number/],
  ["cast.json", '[{"age": 3}]', /member 1 has no name/],
  ["cast.json", '[\n{"name": "Ines",}]', /not valid JSON: .* on line 2/],
  ["cast.json", JSON.stringify(Array.from({ length: 5001 }, (_, n) => `N${n}`)), /limit of 5000 members/],
  ["manifest.csv", "file,season\na.txt,soon", /row 2: the season "soon" is not a number/],
  ["manifest.csv", "file,season\na.txt,1\na.txt,2", /row 3: a.txt is listed twice/],
])("a faulty %s is refused by its place and cause (%#)", async (name, text, cause) => {
  expect(outline(await read({ "a.txt": SCRIPT, [name]: text }))).toContainEqual(expect.stringMatching(cause));
});

test("--manifest finds files below the folder that was given, and tells of one that it does not list", async () => {
  const manifest = join(temporaryFolder({ "m.json": '[{"File Name": "café", "Show": "Salt"}]' }), "m.json");
  expect(await read({ ["café.txt".normalize("NFD")]: SCRIPT, "z.txt": SCRIPT }, { manifest })).toMatchObject([
    { document: { series: "Salt" } },
    { note: expect.stringMatching(/m\.json does not list it/) },
  ]);
});

test("one clear date settles the order of day and month in a table, and a date that stays unclear is told", async () => {
  const table = (...dates: string[]) => ({
    "a.csv": `id,released,plot\n${dates.map((date, id) => `${id},${date},${PROSE}\n`).join("")}`,
  });
  expect((await read(table("03/05/1994", "23/05/1994")))[0].document.released).toBe("1994-05-03");
  expect((await read(table("03/05/1994", "05/23/1994")))[0].document.released).toBe("1994-03-05");
  expect(await read(table("03/05/1994", "5/23/94"))).toMatchObject([
    { document: { released: "1994" }, note: expect.stringMatching(/"03\/05\/1994" counts as 1994/) },
    { document: { released: null }, note: expect.stringMatching(/has no century/) },
  ]);
});

test("a record's fields may be named and written as a table's are, or as pandas writes them", async () => {
  const record = {
    doc_id: "a",
    show: "Salt",
    season: "S01",
    air_date: 769651200000,
    genre: "[{'id': 1, 'name': 'Drama'}]",
  };
  const [{ document }] = await read({
    "a.jsonl": JSON.stringify({ ...record, overview: `${PROSE} ${"[".repeat(200)}` }),
  });
  expect(document).toMatchObject({ id: "a", series: "Salt", season: 1, released: "1994-05-23", genres: ["Drama"] });
});

test("long paragraphs under labels that never return are a summary", async () => {
  const text = ["Prologue", "London", "Epilogue"].map((label) => `${label}: ${`${PROSE} `.repeat(8)}`).join("\n\n");
  expect(outline(await read({ "a.txt": text }))).toEqual(["summary a"]);
});

test("progress counts documents, whatever their sizes, and not the files that hold none", async () => {
  const record = (id: number) => `${JSON.stringify({ id, text: PROSE })}\r\n\r\n`;
  const folder = temporaryFolder({
    "a.csv": `id,plot\n1,${PROSE}\n2,${PROSE}`,
    "b.txt": SCRIPT.repeat(500),
    "c.jsonl.gz": gzipSync([3, 4, 5].map(record).join("")),
    "cmu/movie.metadata.tsv": "6\t/m/a\tGate\n",
    "cmu/plot_summaries.txt": `6\t${PROSE}\n7\t${PROSE}`,
    "empty.txt": "",
    "poster.png": "x".repeat(99_999),
    "Salt.cast.csv": "name\nInes",
  });
  const told: unknown[] = [];
  for await (const _ of readPaths([folder], {}, (...progress) => told.push(progress)));
  expect(told).toEqual(Array.from({ length: 9 }, (_, index) => [index + 1, 9]));
});

test.each([
  ["a.txt", () => `${SCRIPT}INES: ${"no ".repeat(40_000)}`, /line 3 is over the limit of 100000 characters/],
  ["a.csv", () => `speaker,line\nInes,${"no ".repeat(40_000)}`, /row 2 is over the limit of 100000 characters/],
  ["a.csv", () => `speaker,line${"\n".repeat(1_000_001)}`, /limit of 1000000 rows/],
  ["a.csv", () => `speaker,line\n${",".repeat(5_000_001)}`, /limit of 5000000 cells/],
  ["a.json", () => `[${"0,".repeat(5_000_000)}0]`, /limit of 5000000 values/],
  ["cast.csv", () => `name\n${"Ines\n".repeat(500_000)}`, /limit of 2 MiB/],
])("%s past a limit is refused, and not read as something else (%#)", async (name, text, cause) => {
  expect(await read({ [name]: text() })).toMatchObject([{ type: "refused", cause: expect.stringMatching(cause) }]);
});
