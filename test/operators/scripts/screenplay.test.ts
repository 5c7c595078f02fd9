import { expect, test } from "vitest";
import { lines, read, speakers, turns } from "./reading.js";
import { pdfOf } from "./writers.js";

const firstPage = lines(
  "7B    EXT. TOLL ROAD - DUSK                        7B",
  "",
  "      Ines drags a chain across the road.",
  "",
  "                          INES",
  "                Nobody passes after dark, and          *",
  "                nobody ever",
  "                          (MORE)",
  "",
  "                                           (CONTINUED)",
);
const secondPage = lines(
  "                                                   12.",
  "7B    CONTINUED:                                   7B",
  "",
  "                          INES (CONT'D)",
  "                has.",
  "      A CART rattles up.",
  "",
  "      ANGLE ON PAVEL",
  "      He reins in.",
  "",
  "                          PAVEL (O.S.)",
  "                     (out of",
  "                      breath)",
  "                I have a per-",
  "                mit.",
  "",
  "                                              FADE OUT:",
  "",
  "8",
  "      INT. TOLL HOUSE - NIGHT",
  "",
  "               INES                       ODA",
  "          Sit down, and              Stand up.",
  "          be quiet.",
);
const expected = [
  "0 INES: Nobody passes after dark, and nobody ever has.",
  "0 PAVEL: I have a permit.",
  "1 INES: Sit down, and be quiet.",
  "1 ODA: Stand up.",
];

test("numbers, shots, transitions and page breaks are nobody, and dual dialogue is two turns", async () => {
  expect(await turns(`${firstPage}\n${secondPage}`)).toEqual(expected);
});

test("a PDF reads as its typed pages do", async () => {
  expect(await turns(pdfOf([firstPage, secondPage]), "pdf")).toEqual(expected);
});

test.each([
  [pdfOf(["", "", "3."]), /3 of its 3 pages have no text layer.*OCR/],
  [Buffer.from("%PDF-1.4 and nothing more"), /cannot be opened as a PDF/],
  [pdfOf(Array.from({ length: 1001 }, () => "")), /1001 pages are over the limit of 1000/],
])("refuses a PDF that is scanned, broken or too long", async (bytes, cause) => {
  await expect(read(bytes, "pdf")).rejects.toThrow(cause);
});

test("a speech goes on past a page number when its cue is not repeated", async () => {
  const text = lines(
    "INT. YARD - DAY",
    "",
    "Rain falls on the cobbles.",
    "",
    "\t\t\tINES",
    "\tWe wait.",
    "",
    "\t\t\t\t\t\t4.",
    "",
    "\tAll night.",
    "",
    "She sits.",
  );
  expect(await turns(text)).toEqual(["0 INES: We wait. All night."]);
});

test("action that shares the margin of dialogue is told by its width", async () => {
  const text = lines(
    "INT. YARD - DAY",
    "",
    "Rain falls on the cobbles of the empty yard all morning.",
    "",
    "               INES",
    "We wait until the rain has",
    "stopped and the road is dry.",
    "Pavel shakes the water from his hat and leads the mule away.",
    "",
    "               PAVEL",
    "",
    "               (LEAVING)",
    "You wait. I am going to find a",
    "roof.",
    "",
    "               A CROW",
    "lands on the gate.",
    "",
    "OLD TOLL KEEPER (O.S.)",
    "Two pence.",
  );
  expect(await turns(text)).toEqual([
    "0 INES: We wait until the rain has stopped and the road is dry.",
    "0 PAVEL: You wait. I am going to find a roof.",
    "0 OLD TOLL KEEPER: Two pence.",
  ]);
});

test.each([
  ["no indents", "INT. YARD\n\nINES\nGo.\n\nShe waits.\n\nPAVEL\nNo.\n\nINES\nGo!"],
  ["empty lines under cues", "INT. YARD\n\nRain.\n\n\t\tINES\n\n\tGo.\n\n\t\tPAVEL\n\n\tNo.\n\n\t\tINES\n\n\tGo!"],
  ["full stops after cues", "INES.\nGo.\n\nPAVEL.\nNo.\n\nINES.\nGo!"],
  ["cues with colons", "INT. YARD\n\nRain.\n\n\t\tINES:\n\tGo.\n\n\t\tPAVEL:\n\tNo.\n\n\t\tINES:\n\tGo!"],
  ["mixed-case cues", "INT. YARD\n\nRain.\n\n\t\tInes\n\tGo.\n\n\t\tPavel\n\tNo.\n\n\t\tInes\n\tGo!"],
])("reads a screenplay with %s", async (_, text) => {
  expect((await speakers(text)).join().toUpperCase()).toBe("INES,PAVEL,INES");
});

test("the tags of a saved web page do not move the margins", async () => {
  const speech = (name: string, text: string) => `<b>${" ".repeat(30)}${name}\n</b>${" ".repeat(20)}${text}\n\n`;
  const action = `${" ".repeat(10)}Rain falls on the yard all day long.\n\n`;
  const text = `<pre><b>          INT. YARD\n</b>\n${action}${speech("INES", "Go &amp; see.")}${action}${speech("PAVEL", "No.")}`;
  expect(await turns(text)).toEqual(["0 INES: Go & see.", "0 PAVEL: No."]);
});

const SCENE = [
  ["INT. TOLL HOUSE - NIGHT"],
  ["Rain beats on the shutters. Ines counts the takings by the", "light of a candle. Somebody knocks."],
  ["INES", "We're closed. Come back when the", "sun is up.", "I mean it."],
  ["Pavel shoulders the door open and drips on the mat. He takes", "off his hat."],
  ["PAVEL", "(shivering)", "My mule is lame. She walks like", "my grandmother."],
  ["Ines looks at him."],
  ["INES", "Then you pay for two."],
  ["PAVEL", "Is that the law?"],
  ["She holds out her hand."],
];

const unwrapped = ([first, ...rest]: string[]) =>
  /^[A-Z]+$/.test(first!) ? [first, rest.join(" ").replace(") ", ")\n")] : [[first, ...rest].join(" ")];

test.each([
  ["empty lines between paragraphs", SCENE.map((paragraph) => paragraph.join("\n")).join("\n\n")],
  [
    "empty lines only above cues",
    SCENE.flat()
      .join("\n")
      .replace(/^(?=[A-Z]+$)/gm, "\n"),
  ],
  ["no empty lines", SCENE.flat().join("\n")],
  ["an empty line under every line", SCENE.flat().join("\n\n")],
  ["each paragraph on one line", SCENE.flatMap(unwrapped).join("\n")],
  [
    "only its cues indented",
    SCENE.flat()
      .join("\n")
      .replace(/^(?=[A-Z]+$)/gm, "\n\t\t"),
  ],
])("a screenplay that has lost its indents, with %s, keeps action out of speech", async (_, text) => {
  expect(await turns(text)).toEqual([
    "0 INES: We're closed. Come back when the sun is up. I mean it.",
    "0 PAVEL: My mule is lame. She walks like my grandmother.",
    "0 INES: Then you pay for two.",
    "0 PAVEL: Is that the law?",
  ]);
});

test("in a long screenplay with no indents, a shot is no speaker", async () => {
  const scene = SCENE.map((paragraph) => paragraph.join("\n")).join("\n\n");
  const shot = "THE MULE'S LEG\nSwollen at the knee. Pavel kneels beside it and wraps it in a",
    text = `${scene}\n\n`.repeat(12);
  expect(new Set(await speakers(`${text}${shot}\nwet rag.`))).toEqual(new Set(["INES", "PAVEL"]));
});

test("a speech that goes on after some action, with no new cue, is still its speaker's", async () => {
  const text =
    "INT. YARD\n\nRain falls on the cobbles.\n\n\t\tINES\n\tWe wait.\n\nShe sits.\n\n\tI don't like it, do you?";
  expect(await turns(text)).toEqual(["0 INES: We wait. I don't like it, do you?"]);
});
