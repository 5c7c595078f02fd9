import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

/** Scenes of speeches, to be written in each format. */
export type Play = Array<Array<{ speaker: string; text: string }>>;

const wrap = (text: string, width: number) => text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g"))!;
const indented = (columns: number, text: string) => " ".repeat(columns) + text;
const clock = (seconds: number, mark: string) =>
  new Date(1000 * seconds).toISOString().slice(11, 23).replace(".", mark);

function cues(play: Play, mark: string, label: (speaker: string) => string): string {
  let number = 0;
  return play
    .flatMap((speeches, scene) =>
      speeches.map(({ speaker, text }) => {
        const start = 60 * scene + 2 * number++;
        const words = wrap(label(speaker) + text, 60).join("\n");
        return `${number}\n${clock(start, mark)} --> ${clock(start + 1, mark)}\n${words}\n`;
      }),
    )
    .join("\n");
}

const paragraph = (type: string, text: string) => `<Paragraph Type="${type}"><Text>${text}</Text></Paragraph>`;

const scenes = (play: Play, heading: string, write: (speaker: string, text: string) => string, end = "") =>
  play.map((scene) => heading + scene.map(({ speaker, text }) => write(speaker, text)).join("") + end).join("");

export const writers = {
  transcript: (play: Play) => scenes(play, "[Quay]\n", (speaker, text) => `${speaker}: ${text}\n`),
  wrapped: (play: Play) =>
    scenes(play, "[Quay]\n", (speaker, text) => `${wrap(`${speaker}: ${text}`, 60).join("\n")}\n`),
  screenplay: (play: Play) =>
    scenes(play, "INT. QUAY - DAY\n\nGulls wheel over the empty fish market at dawn.\n\n", (speaker, text) =>
      [indented(22, speaker), ...wrap(text, 35).map((line) => indented(10, line)), "\n"].join("\n"),
    ),
  fountain: (play: Play) =>
    `Title: Tide\n\n${scenes(play, "INT. QUAY\n\n", (speaker, text) => `@${speaker}\n${text}\n\n`)}`,
  fdx: (play: Play) =>
    `<FinalDraft><Content>${scenes(play, paragraph("Scene Heading", "QUAY"), (speaker, text) => paragraph("Character", speaker) + paragraph("Dialogue", text))}</Content></FinalDraft>`,
  tei: (play: Play) =>
    `<TEI><text><body>${scenes(play, "<div>", (speaker, text) => `<sp><speaker>${speaker}</speaker><p>${text}</p></sp>`, "</div>")}</body></text></TEI>`,
  srt: (play: Play) => cues(play, ",", (speaker) => `${speaker}: `),
  vtt: (play: Play) => `WEBVTT\n\n${cues(play, ".", (speaker) => `<v ${speaker}>`)}`,
  csv: (play: Play) =>
    `scene,speaker,line\n${play.flatMap((speeches, scene) => speeches.map(({ speaker, text }) => `${scene},${speaker},"${text}"\n`)).join("")}`,
};

const shown = (text: string, x: number, row: number) =>
  `BT /F 12 Tf ${x} ${720 - 12 * row} Td (${text.trim().replace(/[()]/g, "\\$&")}) Tj ET`;

function pdfFrom(font: string, pages: readonly string[]): Buffer {
  const resources = `/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/${font}>>>>>>`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, page) => `${3 + 2 * page} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((stream, page) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${resources}/Contents ${4 + 2 * page} 0 R>>`,
      `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`, "latin1");
}

/** A PDF that types each page's lines in Courier, placing each by its indent. */
export function pdfOf(pages: readonly string[]): Buffer {
  const typed = (line: string, row: number) => shown(line, 72 + 7.2 * line.search(/\S|$/), row);
  return pdfFrom(
    "Courier",
    pages.map((text) => text.split("\n").map(typed).join("\n")),
  );
}

/** A PDF of one page in Helvetica, whose letters differ in width, with each row's cells at these points. */
export const pdfInColumns = (rows: readonly string[][], points: readonly number[]): Buffer =>
  pdfFrom("Helvetica", [
    rows.flatMap((cells, row) => cells.map((cell, at) => shown(cell, points[at]!, row))).join("\n"),
  ]);

/** A PDF of one page whose content, compressed twice over, is so many mebibytes of spaces. */
export function pdfBomb(mebibytes: number): Buffer {
  const stream = deflateSync(deflateSync(Buffer.alloc(mebibytes << 20, " "), { level: 1 })).toString("latin1");
  const content = `<</Length ${stream.length}/Filter[/FlateDecode/FlateDecode]>>\nstream\n${stream}\nendstream`;
  return Buffer.from(
    pdfOf([""])
      .toString("latin1")
      .replace(/<<\/Length[^]*endstream/, () => content),
    "latin1",
  );
}

const zipOf = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 });

const SCHEMAS = "http://schemas.openxmlformats.org";

export function wordParagraph(text: string, properties = ""): string {
  const runs = text.split("\t").map((part) => `<w:t xml:space="preserve">${part}</w:t>`);
  return `<w:p><w:pPr>${properties}</w:pPr><w:r>${runs.join("<w:tab/>")}</w:r></w:p>`;
}

/** A Word file with this body, and with a style for each of these names. */
export function docxOf(body: string, styles: string[] = []): Uint8Array {
  const namespace = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;
  const style = (name: string) => `<w:style w:type="paragraph" w:styleId="${name}"><w:name w:val="${name}"/></w:style>`;
  return zipOf({
    "word/document.xml": `<w:document ${namespace}><w:body>${body}</w:body></w:document>`,
    "word/styles.xml": `<w:styles ${namespace}>${styles.map(style).join("")}</w:styles>`,
  });
}

/** A workbook with these sheets, each a list of rows. */
export function xlsxOf(sheets: Record<string, Array<Array<string | number>>>): Uint8Array {
  const each = (write: (name: string, n: number) => string) => Object.keys(sheets).map((name, n) => write(name, n + 1));
  const main = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${SCHEMAS}/officeDocument/2006/relationships"`;
  const cell = (value: string | number, place: string) =>
    typeof value === "number"
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (cells: Array<string | number>, n: number) =>
    `<row r="${n + 1}">${cells.map((value, column) => cell(value, "ABCDEFGH"[column]! + (n + 1))).join("")}</row>`;
  const type = `${SCHEMAS}/officeDocument/2006/relationships/worksheet`;
  const links = each((_, n) => `<Relationship Id="r${n}" Type="${type}" Target="worksheets/sheet${n}.xml"/>`);
  const bodies = each(
    (name) => `<worksheet ${main}><sheetData>${sheets[name]!.map(row).join("")}</sheetData></worksheet>`,
  );
  return zipOf({
    "xl/workbook.xml": `<workbook ${main}><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join("")}</Relationships>`,
    ...Object.fromEntries(bodies.map((body, n) => [`xl/worksheets/sheet${n + 1}.xml`, body])),
  });
}
