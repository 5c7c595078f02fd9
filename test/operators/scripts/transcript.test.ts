import { expect, test } from "vitest";
import { lines, read, speakers, turns } from "./reading.js";
import { pdfOf } from "./writers.js";

test("header lines, clock times and colons in speech make no speaker", async () => {
  const text = lines(
    "Episode Number: 9",
    "Salt Road: The Second Crossing",
    "Original Airdate: 2 June, 2001",
    "[Toll house]",
    "INES: The gate shuts at 6:15 sharp.",
    "PAVEL [OC]: One question: which gate?",
    "(Ines points)",
    "PAVEL: That one.",
    "INES: Yes.",
  );
  expect(await turns(text)).toEqual([
    "0 INES: The gate shuts at 6:15 sharp.",
    "0 PAVEL: One question: which gate? That one.",
    "0 INES: Yes.",
  ]);
});

test("a mixed-case transcript keeps titles in names and drops credits and asides", async () => {
  const text = lines(
    "The Long Toll",
    "Transcribed by: A. Listener",
    "",
    "[Scene: The yard.]",
    "Ines: Push.",
    "Mr. Brandt: (wheezing) I am pushing.",
    "Man on roof: Harder!",
    "Scene: The road.",
    "INES: Stop.",
    "Ines: Now.",
  );
  expect(await turns(text)).toEqual([
    "0 Ines: Push.",
    "0 Mr. Brandt: I am pushing.",
    "0 Man on roof: Harder!",
    "1 Ines: Stop. Now.",
  ]);
});

test("narration joins no speaker, even under a line left unfinished, and nobody answers across it", async () => {
  const text = lines("INES: I only meant", "Warden's log, day nine. The road is shut.", "PAVEL: Open it.");
  expect(await turns(text)).toEqual(["0 INES: I only meant", "0 ~PAVEL: Open it."]);
  expect((await read(text)).passages[1]).toMatchObject({ type: "narration", start: text.indexOf("Warden") });
});

test("unbracketed description under a finished speech is action", async () => {
  const { passages } = await read(lines("INES: Wait here.", "The cart rolls away.", "PAVEL: Too late."));
  expect(passages.map(({ type }) => type)).toEqual(["speech", "action", "speech"]);
});

test("a direction inside a speech is its speaker's action", async () => {
  const { passages } = await read("INES: (slams the gate) Stay out.");
  expect(passages[0]).toMatchObject({ type: "action", speaker: "INES", text: "slams the gate", start: 7 });
});

test("wrapped lines stay with their speaker, whatever they begin with", async () => {
  const text = lines(
    "INES: I counted the sacks twice and I will tell you only",
    "this: two are missing, and the mule was out all night.",
    "Nobody else had a key to the gate or to the stable, so",
    "Remember: I know.",
    "PAVEL: I was (he coughs and",
    "sits down) asleep.",
    "INES: Hm.",
    "PAVEL: Truly.",
  );
  const [first, second] = await turns(text);
  expect(first).toMatch(/only this: two are .* night\. Nobody else .* so Remember: I know\.$/);
  expect(second).toBe("0 PAVEL: I was asleep.");
});

test.each([
  ["a name above its speech", "INES:\nGo on.\nNow.\n\nPAVEL:\nGoing."],
  ["bold names", "**INES:** Go on. Now.\n**PAVEL**: Going."],
  ["time stamps", "[00:01:02] INES: Go on. Now.\n00:01:05 PAVEL: Going."],
  ["a colon on the next line", "INES\n: Go on. Now.\nPAVEL\n: Going."],
  ["extensions", "INES (V.O.): Go on.\nINES (cont'd): Now.\nPAVEL [on radio]: Going."],
  ["sound cues", "INES: Go on.\nSFX: A whip.\n[hooves clatter]\nINES: Now.\nPAVEL: Going."],
  ["full stops for colons", "INES. Go on.\nINES. Now.\nPAVEL. Going."],
  ["dashes for colons", "INES - Go on.\nINES - Now.\nPAVEL - Going."],
  ["old Macintosh line ends", "INES: Go on. Now.\rPAVEL: Going.\r"],
])("reads %s", async (_, text) => {
  expect(await turns(text)).toEqual(["0 INES: Go on. Now.", "0 PAVEL: Going."]);
});

test("a known speaker is found behind a mistyped colon and in the middle of a line", async () => {
  const exchange = "INES: Up.\nPAVEL: Down.\n".repeat(3);
  expect((await speakers(`${exchange}INES; Left. PAVEL: Right.\n(A pause.) INES: Stop.`)).slice(6)).toEqual([
    "INES",
    "PAVEL",
    "INES",
  ]);
});

test("square brackets end a scene when they name a place, and not when they tell an action", async () => {
  const text = lines("[Yard]", "INES: Go.", "[PAVEL hesitates]", "PAVEL: No.", "[Stable]", "INES: Go.", "PAVEL: Yes.");
  expect((await read(text)).turns.map(({ scene }) => scene)).toEqual([0, 0, 1, 1]);
});

test("joint speakers each get the line without answering each other, and a crowd is nobody", async () => {
  const text = lines("ODA: Ready?", "INES + PAVEL: Yes.", "ODA: All of you?", "ALL: Yes!", "INES: Go.");
  expect(await turns(text)).toEqual([
    "0 ODA: Ready?",
    "0 INES: Yes.",
    "0 ~PAVEL: Yes.",
    "0 ODA: All of you?",
    "0 ~INES: Go.",
  ]);
});

const EXCHANGE = ["Ines: Halt.", "Pavel: Why?", "Ines: Toll.", "Pavel: Never."];

test.each([
  ["a time after the name", "$1  0:03\n$2\n"],
  ["a time after the colon", "$1: (00:03)\n$2\n"],
  ["a time before the colon", "$1 00:00:03: $2"],
  ["a name in brackets and a time", "[$1] 10:02:03\n$2\n"],
  ["a name after a time", "00:00:03 $1\n$2\n"],
  ["a name under a span of time", "0:0:3.0 --> 0:0:4.900\n$1\n$2"],
  ["a span of time", "[00:03.000 --> 00:04.900] $1: $2"],
  ["a name in brackets", "[$1]: $2"],
  ["a tab for a colon", "$1\t$2"],
  ["a name in italics", "_$1_. $2\n"],
  ["a direction before the full stop", "$1 (rising). $2\n"],
  ["HTML", "<p><b>$1:</b>&nbsp;$2<br></p>"],
  ["wikitext", ":'''[[$1 Orr|$1]]''': ''[sighs]'' $2"],
  ["starred and braced directions", "$1: *sighs* *$2* {turns}\n*The mule brays*"],
  ["invisible marks", "\u200B$1\u200E: $2\x1a"],
  ["a terminal's colours", "\x1b[32m$1\x1b[0m: $2"],
])("reads a transcript that keeps to %s", async (_, form) => {
  const text = lines("ACT I\n", ...EXCHANGE.map((line) => line.replace(/(.*): (.*)/, form)));
  expect(await turns(text)).toEqual(EXCHANGE.map((line) => `0 ${line}`));
});

test("paragraphs that open with a title or with one repeated word are no speeches", async () => {
  const text = lines(
    "Dr. Orr waits.",
    "Mr. Dax swims.",
    "Dr. Orr leaves.",
    "Mr. Dax sinks.",
    "Yes. So.",
    "Yes. Quite.",
  );
  await expect(read(text)).rejects.toThrow(/no speech/);
});

test.each([
  ["a list of characters", "CHARACTERS:\nInes: a warden.\nPavel: a carter.\n\n", ""],
  ["a spaced list of characters", "Dramatis Personae\n\nInes: a warden.\n\nPavel: a carter.\n\nACT I\n", ""],
  ["a closing credit", "", "\n\nSource: a tape\nCopyright: 1994"],
  [
    "Project Gutenberg's licence",
    "Notice: Free.\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n",
    "\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nSTART: FULL LICENSE.",
  ],
])("%s is nobody's speech", async (_, before, after) => {
  expect(await turns(before + lines(...EXCHANGE) + after)).toEqual(EXCHANGE.map((line) => `0 ${line}`));
});

test("a heading of Markdown or of a wiki opens a scene", async () => {
  const { turns } = await read(lines("INES: Go.", "## The ford", "PAVEL: No.", "==Night==", "INES: Go."));
  expect(turns.map(({ scene }) => scene)).toEqual([0, 1, 2]);
});

test("a comma joins speakers only if one of them also speaks alone", async () => {
  const text = lines("name;line", "ORR, INES;Go.", "PAVEL, whispering;No.", "ODA;Both?", "PAVEL, ODA;Yes.");
  expect(await speakers(text)).toEqual(["ORR, INES", "PAVEL", "ODA", "PAVEL"]);
});

test("a place under the speech of a name that stands alone opens a scene", async () => {
  expect(await turns("INES:\n[softly] Go.\n[Scene: The yard.]\nPAVEL:\nNo.")).toEqual(["0 INES: Go.", "1 PAVEL: No."]);
});

test("wrapped speeches stay whole when every line has an empty one under it", async () => {
  const text = ["INES: I counted the sacks", "and two are gone.", "PAVEL: Not by me."].join("\n\n");
  expect(await turns(text)).toEqual(["0 INES: I counted the sacks and two are gone.", "0 PAVEL: Not by me."]);
});

const FIRST_HALF = "INES: I counted all of the sacks twice\nand I will tell you only this much, that";
const SECOND_HALF = "Oda had the key.\nPAVEL: No.";
const WHOLE = [
  "0 INES: I counted all of the sacks twice and I will tell you only this much, that Oda had the key.",
  "0 PAVEL: No.",
];

test("a speech goes on past a page number", async () => {
  expect(await turns(`${FIRST_HALF}\n\nPage 1 of 2\n\n${SECOND_HALF}`)).toEqual(WHOLE);
});

test("a speech in a PDF goes on past the running heads", async () => {
  const pages = [FIRST_HALF, SECOND_HALF].map((text, page) => `Salt: a transcript, sheet ${page + 1}\n${text}`);
  expect(await turns(pdfOf(pages), "pdf")).toEqual(WHOLE);
});

test("a PDF in two columns is read down each", async () => {
  const speech = (n: number) => `${n % 2 ? "PAULO" : "IRENE"}: I count ${n + 10} sacks.`;
  const rows = Array.from({ length: 24 }, (_, row) => `${speech(row)}      ${speech(row + 24)}`);
  expect(await turns(pdfOf([lines(...rows)]), "pdf")).toEqual(Array.from({ length: 48 }, (_, n) => `0 ${speech(n)}`));
});

test.each([
  "(speaker $n) $2",
  "[SPEAKER_0$n] $2",
  "spk_$n: $2",
  "Speaker $n (00:0$n):\n$2",
  '"$1: $2"',
  '"$1" "$2"',
  '"$n" "$1" "$2"',
  '$1 "$2"',
  "($1) $2",
  "$1 | $2",
])("reads lines of the form %j", async (form) => {
  const speeches = ["Ines: Halt.", "Pavel: Why?", "Ines: Toll.", "Pavel: Never."];
  const text = speeches.map((line, n) => line.replace(/(.*): (.*)/, form.replaceAll("$n", `${n % 2}`))).join("\n");
  const { turns } = await read(text);
  expect(turns.map(({ text }) => text.replaceAll('"', ""))).toEqual(["Halt.", "Why?", "Toll.", "Never."]);
  expect(new Set(turns.map(({ speaker }) => speaker)).size).toBe(2);
});

test("a speech goes on in paragraphs of its own, but not in action, a log or the footer", async () => {
  const paragraphs = [
    "IRENE: I counted the sacks.",
    "And I am three short.",
    "The mill has none.",
    "PAULO: Count again.",
    "You were always slow.",
    "Paulo hands me the book.",
    "IRENE: Never.",
    "Irene Voss, personal log. I do not trust him.",
    "PAULO: Go.",
    "Tell me if you find a mistake on this page.",
  ];
  expect(await turns(paragraphs.join("\n\n"))).toEqual([
    "0 IRENE: I counted the sacks. And I am three short. The mill has none.",
    "0 PAULO: Count again. You were always slow.",
    "0 IRENE: Never.",
    "0 PAULO: Go.",
  ]);
});

test("a known name that has lost its colon still opens a speech", async () => {
  const talk = ["IRENE: One.", "PAULO: Two.", "IRENE: Three.", "PAULO: Four.", "IRENE: Five.", "PAULO: Six."];
  const read = await turns(lines(...talk, "IRENE I said _five_.", "PAULO Reis walks off.", "PAULO: Seven."));
  expect(read.slice(6)).toEqual(["0 IRENE: I said five.", "0 PAULO: Seven."]);
});

test.each(["IRENE", "Irene Voss"])("a transcript that has lost its line ends is parted at %s", async (name) => {
  const speeches = [`${name}: One.`, "PAULO: Listen: two!", `${name}: Three?`, "PAULO: Four."];
  expect(await turns(speeches.join(" "))).toEqual(speeches.map((speech) => `0 ${speech}`));
});

test("a text that holds several episodes is refused, but not one that links to others", async () => {
  const talk = "IRENE: One.\nPAULO: Two.";
  await expect(read(lines("Season 1, Episode 1", talk, "", "S01E02 - Salt", talk))).rejects.toThrow(
    "episodes 1x01 and 1x02",
  );
  expect(await turns(lines("1x01 Tide", "1x02 Salt", "", talk, "", "1x03 Ebb"))).toHaveLength(2);
});

test("a name with a colon within a speech opens another only if it is written as the labels are", async () => {
  const talk = (irene: string, paulo: string) => `${irene}: One.\n${paulo}: Two.\n`.repeat(3);
  const last = async (text: string) => (await turns(text)).slice(6);
  expect(await last(`${talk("IRENE", "PAULO")}IRENE: No. Paulo: Sit.`)).toEqual(["0 IRENE: No. Paulo: Sit."]);
  expect(await last(`${talk("Irene", "Paulo")}Irene: No. Paulo: Yes.`)).toEqual(["0 Irene: No.", "0 Paulo: Yes."]);
});
