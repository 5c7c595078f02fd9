import fc from "fast-check";
import { expect, test } from "vitest";
import { readScript } from "../../../operators/scripts/read-script.js";
import { toDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { read, turns } from "./reading.js";
import { type Play, writers } from "./writers.js";

const NAMES = ["INES", "PAVEL", "AUNT ODA", "DR. O'HARE", "RENÉE", "GUARD 2"];
const word = fc.constantFrom("salt", "mule", "gate", "the", "never", "it's", "road,", "six", "toll", "wait");
const text = fc.array(word, { minLength: 1, maxLength: 30 }).map((words) => `So ${words.join(" ")} then.`);

/** Neighbouring speeches have different speakers, so that each is one turn. */
const plays: fc.Arbitrary<Play> = fc.array(
  fc.array(fc.tuple(fc.integer({ min: 1, max: 5 }), text), { minLength: 2, maxLength: 8 }).map((speeches) => {
    let speaker = 0;
    return speeches.map(([step, text]) => ({ speaker: NAMES[(speaker += step) % NAMES.length]!, text }));
  }),
  { minLength: 1, maxLength: 4 },
);

test.each(Object.entries(writers))("a play written as %s reads back, with no format given", async (_, write) => {
  const property = fc.asyncProperty(plays, fc.constantFrom("\n", "\r\n"), async (play, lineEnd) => {
    const expected = play.flatMap((speeches, scene) => speeches.map((s) => `${scene} ${s.speaker}: ${s.text}`));
    expect(await turns(write(play).replaceAll("\n", lineEnd))).toEqual(expected);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

const MARKS = [..."()[]{}<>:;,\"'*@^\t\n &#"].concat("\n\n", "/*", "[[", "-->", "INT. ", "INES", "(MORE)", "<v ");
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(20), fc.constantFrom(...MARKS)), { minLength: 1, maxLength: 12 });

test.each(Object.entries(writers))("a damaged %s is refused by cause or gives sound turns", async (_, write) => {
  const property = fc.asyncProperty(plays, edits, async (play, damage) => {
    const damaged = damage.reduce((whole, [at, cut, mark]) => {
      const place = at % (whole.length + 1);
      return whole.slice(0, place) + mark + whole.slice(place + cut);
    }, write(play));
    const script = await read(damaged).catch((error: unknown) => void expect(error).toBeInstanceOf(InputError));
    for (const [index, { speaker, text, scene }] of script?.turns.entries() ?? []) {
      const before = script!.turns[index - 1];
      expect([speaker.trim(), text.trim()]).not.toContain("");
      expect(scene).toBeGreaterThanOrEqual(before?.scene ?? 0);
      expect([scene, speaker]).not.toEqual([before?.scene, before?.speaker]);
    }
    for (const { start } of script?.passages ?? []) expect(start).toBeLessThan(damaged.length);
  });
  await fc.assert(property, { seed: 11, numRuns: 60 });
});

test.each([
  [{ text: " \n" }, /it is empty/],
  [{ text: "INES:\0 Go." }, /binary data/],
  [{ text: "{\\rtf1 INES: Go.}" }, /RTF/],
  [{ text: "Nobody speaks here." }, /no speech with a named speaker/],
  [{ text: `INES: ${"go ".repeat(40_000)}` }, /line 1 is over the limit of 100000/],
  [{ text: `INES: Go.${"\n".repeat(600_000)}` }, /over the limit of 500000 lines/],
  [{ text: Array.from({ length: 5001 }, (_, n) => `GUARD ${n}: Go.`).join("\n") }, /limit of 5000 speakers/],
  [{ text: "INES: Go.", format: "odt" }, /"odt" is not a known format/],
  [{ content: Buffer.from([0x41, 0x3a, 0xe9]), format: "txt", encoding: "utf-8" }, /not valid UTF-8.*--encoding/],
  [{ content: Buffer.from("A: Go."), format: "txt", encoding: "morse" }, /"morse" is not a known encoding/],
])("names the cause of a document that cannot be read (%#)", async (fields, cause) => {
  await expect(readScript(toDocument({ id: "test", ...fields }))).rejects.toThrow(cause);
});

const SPEECH = "RENÉE: It’s late.";

test.each([
  ["Windows-1252", Buffer.from("REN\xc9E: It\x92s late.", "latin1")],
  ["Windows-1252 after much ASCII", Buffer.from(`${"\n".repeat(300_000)}REN\xc9E: It\x92s late.`, "latin1")],
  ["UTF-8 after much ASCII", Buffer.from("\n".repeat(300_000) + SPEECH)],
  ["UTF-16LE", Buffer.from(`\uFEFF${SPEECH}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${SPEECH}`, "utf16le").swap16()],
])("%s needs no flag", async (_, content) => {
  expect(await turns(content, "txt")).toEqual([`0 ${SPEECH}`]);
});

test.each([
  ["a transcript", "ＩＮＥＳ: Halt.\nPAVEL: Why?\nINES（V.O.）： Toll."],
  ["a table", "speaker,line\nＩＮＥＳ,Halt.\n𝐏𝐀𝐕𝐄𝐋,Why?\nINES,Toll."],
  ["a screenplay", "INT. GATE\n\n\t\tＩＮＥＳ\n\tHalt.\n\n\t\tPAVEL\n\tWhy?\n\n\t\tＩＮＥＳ\n\tＴｏｌｌ."],
])("names in %s get their ordinary letters", async (_, text) => {
  expect(await turns(text)).toEqual(["0 INES: Halt.", "0 PAVEL: Why?", "0 INES: Toll."]);
});

test("ligatures are taken apart, and a full-width comma parts no cells", async () => {
  expect(await turns(Buffer.from("speaker,line\nSoﬁa,I ﬂy，now."), "csv")).toEqual(["0 Sofia: I fly，now."]);
});

test("UTF-8 that ends in the middle of a character is refused", async () => {
  await expect(turns(Buffer.from(`${SPEECH}…`).subarray(0, -1), "txt")).rejects.toThrow(/not valid UTF-8/);
});
