import { expect, test } from "vitest";
import { readSummary } from "../../../operators/summaries/read-summary.js";
import { toDocument } from "../../../schemas/document.js";

const read = (text: string, format?: string) => readSummary(toDocument({ id: "test", text, format }));

test.each([
  ["footnote marks", undefined, "Ines flees.[1][citation needed] Pavel waits."],
  [
    "templates and tags",
    undefined,
    "{{Plot|date={{May}}}} Ines flees.<ref name=a>Book</ref> [[Pavel Orr|Pavel]] waits.",
  ],
  [
    "wiki headings and pictures",
    undefined,
    "== Plot ==\n[[File:A.jpg|thumb|A [[gate]]]] Ines fl&#101;es.&nbsp;Pavel waits.",
  ],
  ["footnotes of Markdown", "md", "Ines flees.[^1] Pavel waits.\n\n[^1]: A book about it."],
  ["header fields", undefined, "Title: Salt\nGenre: Drama\n\nPlot: Ines flees. Pavel waits."],
  ["Markdown", "md", "---\ntitle: Salt\n---\n# Pavel\n\n> **Ines** flees.\n\n```\ncode\n```\n\n- [Pavel](a.md) waits."],
])("%s become spaces, and the words keep their places", (_, format, text) => {
  const prose = read(text, format);
  expect(prose.trim().split(/\s+/).join(" ")).toBe("Ines flees. Pavel waits.");
  expect(prose.indexOf("waits")).toBe(text.indexOf("waits"));
});

test("plain prose is left as it is", () => {
  const text = "Ines (aged 9) pays R&D; costs < 5 [sic] and says 'no'.";
  expect(read(text)).toBe(text);
});

test.each([
  ["{{Plot}}", undefined, /holds no words/],
  ["Ines. ".repeat(200_000), "md", /over the limit of 1000000 characters/],
  ["Ines flees.", "srt", /must be text or Markdown, not srt/],
  [`${">".repeat(5000)} Ines`, "md", /nested past the limit of 100/],
])("refuses what is no summary (%#)", (text, format, cause) => {
  expect(() => read(text, format)).toThrow(cause);
});

test.each([
  ["a page", undefined, "$&"],
  ["Markdown", "md", "## $&"],
  ["wikitext", undefined, "== $& =="],
])("an article as %s keeps only its plot, in its place", (_, format, heading) => {
  const article = [
    "Salt is a film by Tom Hale.",
    "Synopsis",
    "Ines flees.",
    "Cast",
    "Jane Doe as Ines",
    "Plot",
    "Pavel waits.",
    "Critical reception",
    "Roger Vane praised it.",
  ];
  const text = article.map((line, n) => (n % 2 ? line.replace(/.+/, heading) : line)).join("\r\n\r\n");
  const prose = read(text, format);
  expect(prose.replace(/\s+/g, " ").trim()).toBe("Ines flees. Pavel waits.");
  expect(prose.indexOf("Pavel")).toBe(text.indexOf("Pavel"));
});
