import { describe, expect, test } from "vitest";
import { lines, read, turns } from "./reading.js";
import { type Play, writers } from "./writers.js";

const FORMATS = {
  transcript: undefined,
  wrapped: undefined,
  screenplay: undefined,
  fountain: "fountain",
  fdx: "fdx",
  srt: "srt",
  vtt: "vtt",
  csv: "csv",
};

const playOf = (...texts: string[]): Play => [texts.map((text, n) => ({ speaker: n % 2 ? "PAULO" : "IRENE", text }))];

describe.each(Object.entries(FORMATS))("in %s", (writer, format) => {
  const said = async (...texts: string[]) =>
    (await read(writers[writer](playOf(...texts)), format)).turns.map(({ speaker, text }) => `${speaker}: ${text}`);

  test.each([
    [
      "[I counted the sacks twice, and I am still three short of the number.]",
      "I counted the sacks twice, and I am still three short of the number.",
    ],
    ["(Where is the key?)", "Where is the key?"],
    ["[Yes.]", "Yes."],
    ["[Irene, come here!]", "Irene, come here!"],
    ["[The ship is gone.]", "The ship is gone."],
    ["(in Greek) [Three sacks.]", "Three sacks."],
    ["(signing) (Three sacks.)", "Three sacks."],
    ["[Subtitled: Three sacks.]", "Three sacks."],
    ["(signs “Three sacks.”)", "“Three sacks.”"],
    ["Dónde está? (Where is he?)", "Dónde está? Where is he?"],
    ["The key (which I hid) is gone.", "The key which I hid is gone."],
    ["(Are you mad?) Fine.", "Fine."],
    ["Fine. [The door is locked.]", "Fine."],
    ["Fine. [Irene hands me the key.]", "Fine."],
  ])("%s is said as %s", async (written, spoken) => {
    expect(await said("Well?", written, "Good.", "Then we sail.")).toEqual([
      "IRENE: Well?",
      `PAULO: ${spoken}`,
      "IRENE: Good.",
      "PAULO: Then we sail.",
    ]);
  });

  const DIRECTIONS = [
    "(laughs)",
    "[He leaves.]",
    "(Nods.)",
    "(Long pause.)",
    "[The door opens.]",
    "(To Irene.)",
    "[Crash!]",
    "(SCREAMS)",
    "(in Greek)",
    "(Paulo is confused.)",
    "[Sings “I Love You”.]",
  ];

  test.each(DIRECTIONS)("%s is said by nobody", async (direction) => {
    expect(await said("Well?", direction, "Good.", "Then we sail.")).toEqual([
      "IRENE: Well? Good.",
      "PAULO: Then we sail.",
    ]);
  });

  test("a script that translates in brackets is known by that habit, and may still have directions in them", async () => {
    expect(
      await said(
        "[Did you count?]",
        "[Three sacks.]",
        "[I told you.]",
        "[He leaves.]",
        "[Fool.]",
        "[sighs]",
        "[Why me?]",
      ),
    ).toEqual(["IRENE: Did you count?", "PAULO: Three sacks.", "IRENE: I told you. Fool. Why me?"]);
  });
});

test.each(["transcript", "screenplay", "srt", "csv"])("words in angle brackets are no tag in %s", async (writer) => {
  const text = writers[writer](playOf("<i>Well?</i>", "<I will not go.>", "Good.", "<<You must!>>"));
  expect(await turns(text)).toEqual([
    "0 IRENE: Well?",
    "0 PAULO: I will not go.",
    "0 IRENE: Good.",
    "0 PAULO: You must!",
  ]);
});

test("a translation may stand under its speech", async () => {
  const text = lines("IRENE: Hola.", "[Subtitle: Hello.]", "PAULO: (in Greek)", "[Three sacks.]", "[Irene leaves.]");
  expect(await turns(text)).toEqual(["0 IRENE: Hola. Hello.", "0 PAULO: Three sacks."]);
});

test("a caption's label holds for the brackets under it", async () => {
  const cue = (n: number, text: string) => `${n}\n00:00:0${n},000 --> 00:00:0${n},900\n${text}\n`;
  const text = lines(cue(1, "[Irene, in Greek]\n[Where is the key?]"), cue(2, "[Paulo] I lost it."));
  expect(await turns(text, "srt")).toEqual(["0 Irene: Where is the key?", "0 Paulo: I lost it."]);
});

test.each([
  ["indented", / {99}/],
  ["flush", /^ +/gm],
])("the action under a speech in brackets stays action when %s", async (_, margin) => {
  const speech = (name: string, words: string) => [`                    ${name}`, `          ${words}`, ""];
  const text = lines(
    "INT. SHED - NIGHT",
    "",
    "Irene waits by the barrels until the lamp has burnt low.",
    "",
    ...speech("IRENE", "Well? What now?"),
    ...speech("PAULO", "(I will not go.)"),
    "The lamp goes out.",
    "",
    ...speech("IRENE", "[You must.]"),
    "Rain on the roof.",
    "",
    ...speech("PAULO", "Never again."),
  );
  expect(await turns(text.replace(margin, ""))).toEqual([
    "0 IRENE: Well? What now?",
    "0 PAULO: I will not go.",
    "0 IRENE: You must.",
    "0 PAULO: Never again.",
  ]);
});

test("Final Draft's parenthetical is no speech of its own", async () => {
  const paragraphs = [
    ["Character", "IRENE"],
    ["Parenthetical", "(Are you mad?)"],
    ["Dialogue", "Fine."],
  ];
  const content = paragraphs.map(([type, text]) => `<Paragraph Type="${type}"><Text>${text}</Text></Paragraph>`);
  expect(await turns(`<FinalDraft><Content>${content.join("")}</Content></FinalDraft>`)).toEqual(["0 IRENE: Fine."]);
});
