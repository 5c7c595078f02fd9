import { describe, expect, test } from "vitest";
import { lines, read, turns } from "./reading.js";
import { pdfInColumns, pdfOf } from "./writers.js";

const LABELLED = [
  ["VIDEO", "AUDIO"],
  ["", ""],
  ["EXT. QUAY - DAY", ""],
  ["Gulls wheel over the market.", "IRENE: I counted the sacks twice"],
  ["Irene lifts a little lid, tilts it", "and I am still three short."],
  ["and lets it fall.", ""],
  ["", "PAULO: Then you cannot count."],
  ["", ""],
  ["CU: the ledger.", "IRENE: Show me your book."],
  ["", ""],
  ["Paulo hides the ledger behind", "PAULO: You will not find a"],
  ["his back.", "mistake in it."],
  ["", ""],
  ["INT. SHED - NIGHT", ""],
  ["CU: a lamp on a barrel.", "IRENE: So this is where you"],
  ["Irene opens the door.", "keep them."],
  ["", ""],
  ["Paulo drops the key.", "PAULO: I can explain."],
];

const CUED = [
  ["EXT. QUAY - DAY", ""],
  ["", ""],
  ["GULLS WHEEL OVER THE MARKET.", "         IRENE"],
  ["IRENE LIFTS A LID AND LETS", "I counted the sacks twice"],
  ["IT FALL.", "and I am still three short."],
  ["", ""],
  ["", "         PAULO"],
  ["", "Then you cannot count."],
  ["", ""],
  ["THE LEDGER", "         IRENE"],
  ["Its pages are wet.", "Show me your book."],
  ["", ""],
  ["Paulo hides the ledger behind", "         PAULO"],
  ["his back.", "You will not find a"],
  ["", "mistake in it."],
  ["", ""],
  ["INT. SHED - NIGHT", ""],
  ["", ""],
  ["A lamp burns on a barrel.", "         IRENE"],
  ["Irene opens the door.", "So this is where you"],
  ["", "keep them."],
  ["", ""],
  ["Paulo drops the key.", "         PAULO"],
  ["", "I can explain."],
];

const TURNS = [
  "0 IRENE: I counted the sacks twice and I am still three short.",
  "0 PAULO: Then you cannot count.",
  "0 IRENE: Show me your book.",
  "0 PAULO: You will not find a mistake in it.",
  "1 IRENE: So this is where you keep them.",
  "1 PAULO: I can explain.",
];

const typed = (rows: string[][]) => lines(...rows.map(([left, right]) => (left!.padEnd(38) + right).trimEnd()));
const swapped = (rows: string[][]) => rows.map((cells) => cells.toReversed());
const withTabStops = (rows: string[][]) =>
  lines(...rows.map(([left, right]) => left + "\t".repeat(Math.ceil((40 - left!.length) / 8)) + right));

describe.each([
  ["labels on the right", LABELLED],
  ["labels on the left", swapped(LABELLED)],
  ["cues on the right", CUED],
  ["cues on the left", swapped(CUED)],
])("action beside dialogue, with %s,", (_, rows) => {
  test.each([
    ["text", () => typed(rows), undefined],
    ["text with tab stops", () => withTabStops(rows), undefined],
    ["a pasted table", () => lines(...rows.map((cells) => cells.map((cell) => cell.trim()).join("\t"))), undefined],
    ["text with a note such as Fountain has", () => `${typed(rows)}\n\n[[To be revised]]`, undefined],
    ["a PDF in Courier", () => pdfOf([typed(rows)]), "pdf"],
    ["a PDF in Helvetica", () => pdfInColumns(rows, [72, 290]), "pdf"],
  ])("is kept out of the speeches in %s", async (_, body, format) => {
    expect(await turns(body(), format)).toEqual(TURNS);
    const { passages } = await read(body(), format);
    const described = passages.filter(({ type }) => type === "action").map(({ scene, text }) => `${scene} ${text}`);
    expect(described).toEqual(
      expect.arrayContaining(["0 Paulo hides the ledger behind his back.", "1 Paulo drops the key."]),
    );
  });

  test("keeps its scenes in a PDF whose columns are long and even", async () => {
    const { turns: all, passages } = await read(pdfOf([lines(typed(rows), "", typed(rows))]), "pdf");
    expect(all.map(({ scene }) => scene).join("")).toBe("000011222233");
    expect(passages.filter(({ text }) => text === "Paulo drops the key.").map(({ scene }) => scene)).toEqual([1, 3]);
  });
});

test("a studio script's camera column and numbered shots are no part of a speech", async () => {
  const studio = [
    ["1.   2 A", ""],
    ["     WS QUAY, CRANE DOWN", "IRENE: I counted the sacks"],
    ["     TO THE SCALES", "twice."],
    ["", "      (SHE LIFTS A LID)"],
    ["2.   3 B", ""],
    ["     MCU PAULO", "PAULO: Then you cannot count."],
    ["", ""],
    ["3.   2 A   AS BEFORE", "IRENE: Show me your book."],
    ["     TRACK IN ON THE BOOK", ""],
    ["4.   1 C", "PAULO: Never."],
  ];
  expect(await turns(typed(studio))).toEqual([
    "0 IRENE: I counted the sacks twice.",
    ...TURNS.slice(1, 3),
    "0 PAULO: Never.",
  ]);
});

test("a line of action that spills over the gutter is still parted from its speech", async () => {
  const rows = LABELLED.with(8, ["The ledger lies open on the wet, grey stones.  ", LABELLED[8]![1]!]);
  expect(await turns(typed(rows))).toEqual(TURNS);
});

const screenplay = (...speech: string[]) =>
  lines("INT. SHED - NIGHT", "", "Irene waits by the barrels until the lamp has burnt low.", "", ...speech, "").concat(
    lines("", "                    PAULO", "          I can explain."),
  );

test("one direction beside one speech of a screenplay is action", async () => {
  const text = screenplay(
    "                    IRENE",
    "          I counted the sacks twice and       Paulo edges towards",
    "          I am still three short.             the window.",
  );
  expect(await turns(text)).toEqual([TURNS[0], "0 PAULO: I can explain."]);
  expect((await read(text)).passages.map((passage) => passage.text)).toContain("Paulo edges towards the window.");
});

test("a gap that a scan left down a speech is no gutter", async () => {
  const text = screenplay(
    "                    IRENE",
    "          The sacks went     down to the mill and the",
    "          miller says he     never saw a single one.",
  );
  expect((await turns(text))[0]).toBe(
    "0 IRENE: The sacks went down to the mill and the miller says he never saw a single one.",
  );
});

test("a radio script's names in the margin stay with their speeches", async () => {
  const radio = [
    ["FX:", "DOOR SLAMS"],
    ["IRENE (APPROACHING):", "The sacks are gone."],
    ["FX:", "DOOR SLAMS"],
    ["PAULO:", "The miller has them."],
    ["IRENE:", "The miller is dead."],
  ];
  expect(await turns(typed(radio))).toEqual([
    "0 IRENE: The sacks are gone.",
    "0 PAULO: The miller has them.",
    "0 IRENE: The miller is dead.",
  ]);
});

test("two labelled speeches side by side are two turns", async () => {
  const both = typed([
    ["IRENE: I counted the sacks", "PAULO: You never listen"],
    ["twice.", "to me."],
  ]);
  expect(await turns(lines("PAULO: Well?", "", both, "", "IRENE: Enough."))).toEqual([
    "0 PAULO: Well?",
    "0 IRENE: I counted the sacks twice.",
    "0 PAULO: You never listen to me.",
    "0 IRENE: Enough.",
  ]);
});

test("a text that runs down two columns is refused, since its pages cannot be told", async () => {
  const speech = (n: number) => `${n % 2 ? "PAULO" : "IRENE"}: I count ${n + 10} sacks.`;
  const rows = Array.from({ length: 24 }, (_, row) => [speech(row), speech(row + 24)]);
  await expect(read(typed(rows))).rejects.toThrow(/speeches in two columns/);
});

test("columns with no straight gutter are refused", async () => {
  const ragged = lines(
    "Gulls wheel over the empty fish market.    IRENE: I counted twice.",
    "He shrugs.    PAULO: Then you cannot count, and never could.",
    "Irene holds out her hand.    IRENE: Show me your book.",
    "Rain.    PAULO: You will not find a mistake in it.",
  );
  await expect(read(ragged)).rejects.toThrow(/no straight margin/);
});
