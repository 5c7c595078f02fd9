import { expect, test } from "vitest";
import { lines, read, speakers, turns } from "./reading.js";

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
