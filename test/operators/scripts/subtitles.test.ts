import { expect, test } from "vitest";
import { read, turns } from "./reading.js";

const srt = (...cues: string[]) =>
  cues.map((text, index) => `${index + 1}\n00:00:${10 + index},000 --> 00:00:${10 + index},900\n${text}\n`).join("\n");

test("SRT with a byte-order mark, dashes, styles and sounds", async () => {
  const text = srt("INES: Open up.", "- PAVEL: Now?\n- INES: {\\an8}<i>Now</i> <3", "[hinges creak]");
  const bytes = Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
  expect(await turns(bytes, "srt")).toEqual(["0 INES: Open up.", "0 PAVEL: Now?", "0 INES: Now <3"]);
});

test("where every change is labelled, a label holds until the next", async () => {
  const text = srt("Ines: Welcome.", "Sit down.", "Pavel: Thanks.", "Nice chair.", "Ines: It is.");
  expect(await turns(text)).toEqual(["0 Ines: Welcome. Sit down.", "0 Pavel: Thanks. Nice chair.", "0 Ines: It is."]);
});

test("where few lines are labelled, a label holds for its sentence and the rest is nobody's", async () => {
  const text = srt("Who is there?", "INES: It is me,", "and the mule.", "Come in.", "- Wipe your feet.\n- PAVEL: Why?");
  expect(await turns(text)).toEqual(["0 ~INES: It is me, and the mule.", "0 ~PAVEL: Why?"]);
});

test("an answer without a label shows that not every change has one", async () => {
  expect(await turns(srt("INES: Who is there?", "Only me.", "PAVEL: And me."))).toEqual([
    "0 INES: Who is there?",
    "0 ~PAVEL: And me.",
  ]);
});

test("WebVTT with voices, named cues, notes, entities, an empty interval and a long silence", async () => {
  const text = [
    "WEBVTT\nKind: captions",
    "STYLE\n::cue { color: red }",
    "NOTE Ines: not spoken",
    "opening\n00:01.000 --> 00:02.000 align:start\n<v.loud Ines>Salt &amp; <b>pepper</b>.</v> <v Pavel>Both?",
    "00:03.000 --> 00:03.000\nTruly?",
    "1:00.5 --> 1:01.5\n<v Ines>Later.",
  ].join("\n\n");
  expect(await turns(text)).toEqual(["0 Ines: Salt & pepper.", "0 Pavel: Both? Truly?", "1 Ines: Later."]);
});

test("a name in brackets is a label only if someone is called by it", async () => {
  const text = srt("[Ines] Come here, Pavel.", "[Pavel] Coming, Ines.", "[Coughs] Sorry.");
  expect(await turns(text)).toEqual(["0 Ines: Come here, Pavel.", "0 Pavel: Coming, Ines. Sorry."]);
});

test.each([
  [srt("Who is there?", "- Me.\n- All: Us!"), /name no speakers: use a version with labels/],
  [srt("INES: Yes.").replace("10,900", "1x,900"), /00:00:1x,900" has a broken time stamp/],
  ["INES: Yes.", /no SRT or WebVTT cue/],
])("refuses subtitles with no speakers or broken cues (%#)", async (text, cause) => {
  await expect(read(text, "srt")).rejects.toThrow(cause);
});

const EXCHANGE = ["Ines: It's shut.", "Pavel: Why?", "Ines: Toll.", "Pavel: Never."];
const written = (form: string) => srt(...EXCHANGE.map((line) => line.replace(/(.*): (.*)/, form)));

test.each([
  ["bracketed names and colons", written("[$1]: $2")],
  ["a bracketed name above each speech", written("($1)\n$2")],
  ["a colon before the milliseconds", written("$1: $2").replaceAll(",", ":")],
  ["character references and coded line breaks", written("$1:\\N$2").replace("'", "&apos;")],
  ["a song and the subtitler's credit", srt(...EXCHANGE, "♪ La la ♪", "Synced and corrected by someone")],
  ["lines that roll up", srt(...EXCHANGE.map((line, index) => `${EXCHANGE[index - 1] ?? ""}\n${line}`))],
])("reads subtitles with %s", async (_, text) => {
  expect(await turns(text, "srt")).toEqual(EXCHANGE.map((line) => `0 ${line}`));
});

test("sounds and languages in brackets are nobody, however often they open a speech", async () => {
  const cues = ["[SCOFFS] No.", "(CLEARS THROAT) So.", "[In French] Say it in French.", "[SOFTLY] Go.", "[THUNDER]"];
  await expect(read(srt(...cues, ...cues, "[THUNDER] Run."), "srt")).rejects.toThrow(/name no speakers/);
});
