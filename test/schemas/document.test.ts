import { expect, test } from "vitest";
import { decodeDocument, revisionOf, toDocument } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { topics } from "../../schemas/topics.js";

const json = (value) => Buffer.from(JSON.stringify(value));

test("JSON and Avro give the same document, with what was left out filled in", () => {
  const document = decodeDocument(json({ id: 17, text: "Mara sails.", released: 1994, cast: [{ name: "Mara" }] }));
  expect(document).toMatchObject({
    id: "17",
    released: "1994",
    series: null,
    genres: [],
    cast: [{ aliases: [], age: null }],
  });
  expect(decodeDocument(topics.scripts.codec.encode(document))).toEqual(document);
});

test("content is base64 in JSON", () => {
  expect(decodeDocument(json({ id: "a", content: "aGk=", format: "fountain" })).content).toEqual(Buffer.from("hi"));
});

test.each([
  [Buffer.alloc(0), /neither Avro/],
  [Buffer.from([0xff, 0xfe, 0]), /neither Avro/],
  [
    topics.metrics.message({ time: 0, role: "", name: "", value: 0 }).value,
    /not written with a dramatis.Document schema/,
  ],
  [json({ text: "x" }), /^id: /],
  [json({ id: "a" }), /either text or content/],
  [json({ id: "a", content: "aGk=" }), /needs a format/],
  [json({ id: "a", text: "x", season: 1.5 }), /^season: /],
  [json({ id: "a", text: "x", released: "3/5/94" }), /^released: expected a year/],
  [json({ id: "a", text: "x", cast: [{ name: "" }] }), /^cast.0.name: /],
  [json({ id: "a", text: "x", cast: Array.from({ length: 5001 }, () => ({ name: "A" })) }), /^cast: .*5000/],
  [json({ id: "a", text: "é".repeat(5 << 20) }), /limit of 8 MiB/],
  [Buffer.from(`{"id":"a","text":"x","genres":${"[".repeat(100_000)}${"]".repeat(100_000)}}`), /^genres.0: /],
])("bad record %# is refused with its cause", (bytes, cause) => {
  expect(() => decodeDocument(bytes)).toThrow(cause);
  expect(() => decodeDocument(bytes)).toThrow(InputError);
});

test("the revision follows content and metadata, but not where the file was", () => {
  const revision = (fields) => revisionOf(toDocument({ id: "a", text: "x", ...fields }));
  expect(revision({ source: "moved.txt" })).toBe(revision({}));
  expect(new Set([{}, { text: "y" }, { genres: ["Drama"] }].map(revision)).size).toBe(3);
});
