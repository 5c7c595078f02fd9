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

const AROUND = ["[Ines] Open up.", "[Pavel] Why should I?", "[Ines] Toll.", "[Pavel] Never."];

test.each([
  ["[Ines, whispering] Please.", "Ines"],
  ["[Ines on phone] Please.", "Ines"],
  ["[Ines, in French]\nPlease.", "Ines"],
  ["[Ines chuckles] Please.", "Ines"],
  ["[Ines clears throat softly] Please.", "Ines"],
  ["[INES SCOFFS] Please.", "Ines"],
  ["[sighs] [Ines] Please.", "Ines"],
  ["(sighs) INES: Please.", "Ines"],
  ["Enough. [Ines] Please.", "Ines"],
  ["-Enough. -[Ines] Please.", "Ines"],
  ["[Zbyszek] Please.", "Zbyszek"],
  ["[Zbyszek chuckles] Please.", "Zbyszek"],
  ["[JAMES GIGGLING] Please.", "JAMES"],
  ["[Metal groaning] Please.", "Pavel"],
  ["[James] Please.", "James"],
  ["[Emily sighs] Please.", "Emily"],
  ["[Mrs. Jones over PA] Please.", "Mrs. Jones"],
  ["[man] Please.", "man"],
  ["[young woman 2] Please.", "young woman 2"],
  ["(MAN SHOUTING) Please.", "MAN"],
  ["[automated voice] Please.", "automated voice"],
  ["man: Please.", "man"],
  ["woman #2 on radio:\nPlease.", "woman #2"],
  ["Ines, softly: Please.", "Ines"],
  ["[door slams] Please.", "Pavel"],
  ["[Thunder] Please.", "Pavel"],
  ["[deep voice] Please.", "Pavel"],
  ["[Pavel sighs]\n\n9\n00:00:14,950 --> 00:00:14,990\nPlease.", "Pavel"],
  ["[Ines sighs]\n\n9\n00:00:14,950 --> 00:00:14,990\nPlease.", undefined],
  ["[baby crying] Please.", undefined],
  ["[xylophonist] Please.", undefined],
  ["[both] Please.", undefined],
  ["all: Please.", undefined],
])("the caption %j is said by %s", async (caption, speaker) => {
  const script = await read(srt(...AROUND, caption, ...AROUND));
  expect(script.turns.find(({ text }) => text.includes("Please."))?.speaker).toBe(speaker);
  expect(script.turns.map(({ text }) => text).join(" ")).not.toMatch(/[:[(]/);
});

const GATE = ["0 Ines: Halt, there. Now.", "0 Pavel: Why?", "1 ~Ines: Toll."];

test("ASS gives its named events in the order of time, without signs, comments, tags or layers", async () => {
  const event = (start: string, name: string, text: string, style = "Default") =>
    `Dialogue: 0,0:00:${start}.00,0:00:${start}.90,${style},${name},0,0,0,,${text}`;
  const text = [
    "[Script Info]\nTitle: Gate\n\n[Events]\nFormat: Layer, Start, End, Style, Actor, MarginL, MarginR, MarginV, Effect, Text",
    event("02", "Pavel", "{\\i1}Why?{\\i0}"),
    event("02", "Pavel", "{\\bord3}Why?"),
    event("01", "Ines", "Halt, there.\\NNow."),
    event("03", "Sign", "TOLL GATE"),
    event("04", "Ines", "La la", "OP-romaji"),
    event("05", "Ines", "Cut").replace("Dialogue", "Comment"),
    event("30", "", "Move along."),
    event("31", "Ines", "Toll."),
  ].join("\r\n");
  expect([await turns(text, "ass"), await turns(text)]).toEqual([GATE, GATE]);
  await expect(read(text.replace(/Ines|Pavel/g, ""), "ssa")).rejects.toThrow(/name no speakers/);
});

test("TTML gives its agents, on divisions, paragraphs or spans, in any unit of time", async () => {
  const text = `<tt xmlns="http://www.w3.org/ns/ttml" xmlns:m="m" xmlns:p="p" p:tickRate="1000">
    <head><metadata><m:agent xml:id="a" type="character"><m:name type="full">Ines</m:name></m:agent></metadata></head>
    <body><div><p begin="00:00:01:12" dur="2s" m:agent="a">Halt,
        there.<br/><span>Now.</span><br/><span m:agent="Pavel">Why?</span></p>
      <p begin="30000t" end="30900ms">Move along.</p></div>
      <div begin="31s" end="32s" m:agent="a"><p>Toll.</p></div></body></tt>`;
  expect([await turns(text, "ttml"), await turns(text)]).toEqual([GATE, GATE]);
  await expect(read(text.replace("31s", "soon"), "dfxp")).rejects.toThrow(/the time "soon" cannot be read/);
});

test("words between number signs are a song", async () => {
  const cues = ["INES: Halt.", "PAVEL: Why?", "# Row the boat ashore #"].map(
    (text, n) => `${n + 1}\n00:00:0${n},000 --> 00:00:0${n},900\n${text}\n`,
  );
  expect(await turns(cues.join("\n"), "srt")).toEqual(["0 INES: Halt.", "0 PAVEL: Why?"]);
});
