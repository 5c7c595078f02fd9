import { describe, expect, test } from "vitest";
import { readScript } from "../../../operators/scripts/read-script.js";
import { ExtractorPool } from "../../../runtime/extract/pool.js";
import { revisionOf, toDocument } from "../../../schemas/document.js";
import { docxOf, pdfBomb, pdfOf, wordParagraph, writers, xlsxOf } from "../../operators/scripts/writers.js";
import { dialogueIn, outline, read } from "./ingesting.js";

const SPEECHES = [
  ["Ines", "Halt."],
  ["Pavel", "Why & how?"],
  ["Ines", "Toll."],
  ["Pavel", "Never."],
] as const;
const GATE = "Ines: Halt. Pavel: Why & how? Ines: Toll. Pavel: Never.";
const PROSE = "Ines guards a gate. Pavel tries to pass.";

const each = (write: (name: string, words: string) => string) =>
  SPEECHES.map(([name, words]) => write(name, words.replace("&", "&amp;"))).join("");

describe("a web page", () => {
  const page = (body: string) => `<!DOCTYPE html><html><head><title>The Gate</title><style>p { margin: 0 }</style>
    <script>let menu = "Home: go";</script></head><body><nav><a href="/">Menu: Home</a></nav>${body}
    <footer>Webmaster: Write to us.</footer></body></html>`;

  test.each([
    ["spans", each((name, words) => `<p><span class="speaker">${name}</span><span>${words}</span></p>`)],
    ["directions in italics", each((name, words) => `<p>${name}: ${words} <em>${name} sits down.</em>`)],
    ["paragraphs", each((name, words) => `<p><b>${name}</b>:&nbsp;${words.replace(" ", "\n  ")}`)],
    [
      "line breaks in a layout table",
      `<table><tr><td><font>${each((name, words) => `${name}: ${words}<br>`)}</font></td></tr></table>`,
    ],
    [
      "a wiki's table",
      `<table><tr><th></th><td><i>A gate.</i></td></tr>${each((name, words) => `<tr><th>${name}\n</th><td>${words}</td></tr>`)}</table>`,
    ],
    [
      "a table with a header",
      `<table><tr><th>Line</th><th>Speaker</th></tr>${each((name, words) => `<tr><td>${words}</td><td>${name}</td></tr>`)}</table>`,
    ],
    ["a wiki's list", `<dl>${each((name, words) => `<dd><b><a href="/x">${name}</a></b>: ${words}</dd>`)}</dl>`],
    [
      "a blog's post",
      `<div class="entry-content">${each((name, words) => `<div>${name}: ${words}</div>`)}</div><p>Fan: First!</p>`,
    ],
  ])("with %s is its dialogue, under either extension", async (_, body) => {
    expect(await dialogueIn({ "a.html": page(body), "b.txt": page(body) })).toEqual([`a = ${GATE}`, `b = ${GATE}`]);
  });

  test("from IMSDb keeps its indents and its title, and loses its menus", async () => {
    const script = writers.screenplay([
      [
        { speaker: "INES", text: "Halt." },
        { speaker: "PAVEL", text: "Why?" },
      ],
    ]);
    const bold = script.replace(/^( *[A-Z][A-Z .-]+\n)/gm, "<b>$1</b>");
    const html = `<html><head><title>Gate Script at IMSDb.</title></head><body><table><tr><td>GENRE<br>Action</td>
      <td><table><tr><td class="scrtext"><pre><html><head><script>top.go()</script></head><body><pre>\n${bold}</pre></body></html></pre></td></tr></table></td></tr></table></body></html>`;
    const [{ document }] = await read({ "a.htm": html });
    expect(document).toMatchObject({ title: "Gate", text: expect.stringContaining(script.trimEnd()) });
    expect(document.text).not.toMatch(/GENRE|top\.go/);
  });

  test("of prose is a summary, and one that is nested without end is refused", async () => {
    const items = await read({ "a.html": page(`<p>${PROSE}</p>`), "b.html": `${"<div>".repeat(20_000)}${PROSE}` });
    expect(outline(items)).toEqual(["summary a", expect.stringMatching(/nested too deeply/)]);
    expect(items[0].document.text).toBe(`Title: The Gate\n\n${PROSE}`);
  });
});

describe("a Word file", () => {
  const cell = (text: string) => `<w:tc>${wordParagraph(text)}</w:tc>`;
  const screenplay = (cue: string, speech: string) =>
    wordParagraph("INT. GATE - DAY") +
    each(
      (name, words) =>
        wordParagraph("Rain falls on the road.") + wordParagraph(name, cue) + wordParagraph(words, speech),
    );

  test.each([
    ["paragraphs", each((name, words) => wordParagraph(`${name}:\t${words}`))],
    ["a table", `<w:tbl>${each((name, words) => `<w:tr>${cell("00:01")}${cell(name)}${cell(words)}</w:tr>`)}</w:tbl>`],
    ["indents", screenplay('<w:ind w:left="3168"/>', '<w:ind w:left="1440"/>')],
    ["styles", screenplay('<w:pStyle w:val="Character"/>', '<w:pStyle w:val="Dialogue"/>')],
  ])("with %s is its dialogue", async (_, body) => {
    expect(await dialogueIn({ "a.docx": docxOf(body, ["Character", "Dialogue"]) })).toEqual([`a = ${GATE}`]);
  });

  const run = (text: string, properties = "") =>
    `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

  test.each([
    ["hidden text", run("Ines: Halt there.") + run(" Recast her.", "<w:vanish/>")],
    ["struck text", run("Ines: Halt ") + run("right ", "<w:strike/>") + run("there.", '<w:vanish w:val="0"/>')],
    ["a field", `${run("Ines: Halt ")}<w:fldSimple w:instr="REF place">${run("there.")}</w:fldSimple>`],
    ["a carriage return", `${run("Ines: Halt")}<w:r><w:cr/></w:r>${run("there.")}`],
    ["a soft hyphen", `${run("Ines: Halt the")}<w:r><w:softHyphen/></w:r>${run("re.")}`],
  ])("with %s gives the words that stand", async (_, runs) => {
    const body = `<w:p>${runs}</w:p>${each((name, words) => wordParagraph(`${name}: ${words}`)).replace(/.*?<\/w:p>/, "")}`;
    expect(await dialogueIn({ "a.docx": docxOf(body) })).toEqual([`a = ${GATE.replace("Halt", "Halt there")}`]);
  });

  const table = (...rows: string[]) =>
    docxOf(`<w:tbl>${rows.map((row) => `<w:tr>${row.split(",").map(cell).join("")}</w:tr>`).join("")}</w:tbl>`);

  test("with a table keeps its scenes and the order of its line numbers, and refuses several episodes", async () => {
    const [scenes, episodes] = await read({
      "a.docx": table(
        "Scene,No,Speaker,Line",
        "1,2,Pavel,Why?",
        "1,1,Ines,Halt.",
        "2,3,Ines,Toll.",
        "2,4,Pavel,Never.",
      ),
      "b.docx": table("Episode,Speaker,Line", "1,Ines,Halt.", "1,Pavel,Why?", "2,Ines,Toll.", "2,Pavel,Never."),
    });
    const { turns } = await readScript(scenes.document);
    expect(turns.map(({ scene, text }) => `${scene} ${text}`)).toEqual(["0 Halt.", "0 Why?", "1 Toll.", "1 Never."]);
    expect(episodes.cause).toBe('its table holds the episodes "1" and "2": save the table as .xlsx or CSV');
  });

  test("that another program sends is extracted under its own revision", async () => {
    const document = toDocument({ id: "a", format: "docx", content: docxOf(wordParagraph(PROSE)) });
    const pool = new ExtractorPool({ workers: 1, documentSeconds: 60 });
    const extraction = await pool.extractOne(document, "summary").finally(() => pool.close());
    expect(extraction).toMatchObject({
      revision: revisionOf(document),
      characters: [{ name: "Ines" }, { name: "Pavel" }],
    });
  });
});

describe.each([
  ["html", (rows: string[][]) => `<table>${rows.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`],
  [
    "docx",
    (rows: string[][]) => {
      const cells = (row: string[]) => row.map((text) => `<w:tc>${wordParagraph(text)}</w:tc>`).join("");
      return docxOf(`<w:tbl>${rows.map((row) => `<w:tr>${cells(row)}</w:tr>`).join("")}</w:tbl>`);
    },
  ],
])("a table in %s with unknown headings", (extension, write) => {
  /** `form` is a row, in which NAME, WORDS, PLACE and MOOD stand for each speech's. */
  function fileOf(header: string, form: string) {
    const rows = SPEECHES.map(([name, words], row) =>
      form
        .replace("NAME", name)
        .replaceAll("WORDS", () => words.replace("&", "&amp;"))
        .replace("PLACE", row < 2 ? "Gate" : "Road")
        .replace("MOOD", row % 2 ? "calm" : "angry"),
    );
    return { [`a.${extension}`]: write([header, ...rows].filter(Boolean).map((row) => row.split("|"))) };
  }

  test.each([
    ["Scene|Speaker|Script", "PLACE|NAME|WORDS"],
    ["No.|Character|Mood|Take (English)", "1|NAME|MOOD|WORDS"],
    ["Voice|Line|Notes", "NAME|WORDS|Loud."],
    ["Copy|Talent", "WORDS|NAME"],
    ["Video|Audio", "PLACE|NAME: WORDS"],
    ["", "PLACE|NAME|WORDS"],
    ["", "NAME|(MOOD)|WORDS"],
  ])("%j over %j is its dialogue", async (header, form) => {
    expect(await dialogueIn(fileOf(header, form))).toEqual([`a = ${GATE}`]);
  });

  test.each([
    ["Scene|Speaker|Mood", "PLACE|NAME|MOOD", "its table has no line column"],
    ["Scene|Dialogue", "PLACE|WORDS", "its table has no speaker column"],
    ["Speaker|Draft|Final", "NAME|WORDS|WORDS", "columns 2 and 3 of its table could both be the line column"],
    ["", "NAME|MOOD|WORDS", "columns 1 and 2 of its table could both be the speaker column"],
  ])("%j over %j is refused", async (header, form, cause) => {
    expect(await dialogueIn(fileOf(header, form))).toEqual([expect.stringContaining(`refused: ${cause}: head the`)]);
  });

  const lineEnd = extension === "html" ? "<br>" : "</w:t></w:r></w:p><w:p><w:r><w:t>";

  test.each([
    ["names above the speeches", ["INES/Halt.", "PAVEL/Why?", "INES/Toll."]],
    ["several speeches in a cell", ["INES: Halt./PAVEL: Why?", "INES/Toll."]],
  ])("keeps its action column out of %s", async (_, cells) => {
    const rows = cells.map((cell, row) => [`Gull ${row + 1}.`, cell.replaceAll("/", lineEnd)]);
    const files = { [`a.${extension}`]: write([["VIDEO", "AUDIO"], ...rows]) };
    expect(await dialogueIn(files)).toEqual(["a = INES: Halt. PAVEL: Why? INES: Toll."]);
  });

  test("is no dialogue when it lists characters or awards", async () => {
    const rows = (...lines: string[]) => write(lines.map((line) => line.split("|")));
    const items = await read({
      [`a.${extension}`]: rows("Character|Description", "Ines|She guards a gate.", "Pavel|He tries to pass."),
      [`b.${extension}`]: rows("Year|Result", "1994|Won", "1995|Nominated", "1996|Won", "1997|Nominated"),
    });
    expect(outline(items)).toEqual(["summary a", "summary b"]);
  });
});

describe("a workbook", () => {
  const rows = [["Speaker", "Line"], ...SPEECHES.map(([name, words]) => [name, words.replace("&", "&amp;")])];

  test("loses the HTML that scraping left in its speeches", async () => {
    const scraped = rows.with(1, ["Ines", "&lt;b&gt;Halt.&lt;/b&gt;&amp;nbsp;"]);
    expect(await dialogueIn({ "a.xlsx": xlsxOf({ Sheet1: scraped }) })).toEqual([`a = ${GATE}`]);
  });

  test("gives each sheet that has a header, by the sheet's name", async () => {
    const files = {
      "Salt.xlsx": xlsxOf({ Notes: [["By hand"]], S01E01: rows, S01E02: rows }),
      "one.xlsx": xlsxOf({ Sheet1: rows }),
    };
    expect(await dialogueIn(files)).toEqual([
      `one = ${GATE}`,
      "skipped: it has no header of dialogue or summaries",
      `Salt/s01e01 = ${GATE}`,
      `Salt/s01e02 = ${GATE}`,
    ]);
  });

  test("may hold summaries or a cast", async () => {
    const items = await read({
      "a.xlsx": xlsxOf({
        Films: [
          ["id", "year", "plot"],
          [7, 1994, PROSE],
        ],
      }),
      "Salt.cast.xlsx": xlsxOf({
        Cast: [
          ["name", "age"],
          ["Ines", 31],
        ],
      }),
    });
    expect(items).toMatchObject([{ document: { id: "7", released: "1994" } }, { cast: { members: [{ age: 31 }] } }]);
  });
});

test("a file that is not what its extension says, or unpacks past the limit, is refused and stops no other", async () => {
  const files = {
    "a.docx": PROSE,
    "b.xlsx": PROSE,
    "bomb.docx": docxOf(" ".repeat(3 << 20)),
    "c.pdf": pdfBomb(400),
    "d.pdf": pdfOf([writers.screenplay([[{ speaker: "INES", text: "Halt." }]])]),
  };
  expect(outline(await read(files))).toEqual([
    expect.stringMatching(/cannot be opened as a Word file/),
    expect.stringMatching(/cannot be opened as an Excel workbook/),
    expect.stringMatching(/over the limit of 100 times its size/),
    expect.stringMatching(/unpacking it is over the limit of 25\d MiB of memory/),
    "script d",
  ]);
});

describe("a table", () => {
  test("of books and chapters has seasons and episodes, but a film's chapters stay in it", async () => {
    const items = await read({
      "a.csv": "book,book_num,chapter,chapter_num,character,line\nWater,1,Ice,1,Ines,Go.\nEarth,2,Mud,1,Ines,No.",
      "b.csv": "movie,chapter,character,line\nGate,1,Ines,Go.\nGate,2,Pavel,No.",
    });
    expect(outline(items)).toEqual(["script a/s01e01", "script a/s02e01", "script b/Gate"]);
    expect(items[1].document.title).toBe("Mud");
  });

  test("with one season left out keeps that row in its episode", async () => {
    const table = "season,episode,name,line\n,1,Ines,Go.\n1,1,Oda,No.\n1,2,Ines,So.\nNaN,1,Oda,Up.\n2,1,Ines,Why?";
    expect(await dialogueIn({ "a.csv": table })).toEqual([
      "a/s01e01 = Ines: Go. Oda: No.",
      "a/s01e02 = Ines: So.",
      "a/s02e01 = Oda: Up. Ines: Why?",
    ]);
  });

  test.each(["unknown", "Unknown", "(no genres listed)", "-", "None", "[]"])("has no genre %s", async (genre) => {
    const files = {
      "a.csv": `id,genre,plot\n1,${genre},${PROSE}`,
      "b.json": JSON.stringify({ id: 2, genres: [genre, "War"], plot: PROSE }),
    };
    expect((await read(files)).map(({ document }) => document.genres)).toEqual([[], ["War"]]);
  });
});

test.each([
  ["cast.json", '[{"name": "NaN Ines", "age": NaN, "gender": NaN, "aliases": NaN}]'],
  ["cast.csv", "name,age\nNaN Ines,nan"],
])("NaN in %s is a missing value", async (name, text) => {
  expect((await read({ [name]: text }))[0].cast.members).toEqual([
    { name: "NaN Ines", aliases: [], gender: null, age: null },
  ]);
});
