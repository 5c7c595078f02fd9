import { readFileSync } from "node:fs";
import avro from "avsc";
import { describe, expect, test } from "vitest";
import { singleObjectCodec } from "../../schemas/codec.js";
import { topics } from "../../schemas/topics.js";

const released: any[] = JSON.parse(readFileSync("schemas/released.json", "utf8"));
const current = Object.values(topics) as any[];

function requireReadable(reader: any, writer: any): void {
  const [readerType, writerType] = [reader, writer].map((schema) => avro.Type.forSchema(schema));
  readerType.createResolver(writerType);
}

function requireCompatible(before: any, after: any): void {
  requireReadable(after, before);
  requireReadable(before, after);
}

describe.each(released.map((schema, index) => [schema.name, index, schema]))("released %s (%i)", (name, _, schema) => {
  const topic = current.find((each) => each.schema.name === name);

  test("its readers can read today's records, and today's can read its records", () => {
    expect(topic, "a topic still has this record").toBeDefined();
    requireCompatible(schema, topic.schema);
  });

  test("a record that was stored with it still decodes", () => {
    const { type, encode } = singleObjectCodec(schema);
    expect(topic.codec.type.isValid(topic.codec.decode(encode(type.random())))).toBe(true);
  });
});

test("every topic's schema has been released", () => {
  expect(released.map(({ name }) => name)).toEqual(expect.arrayContaining(current.map(({ schema }) => schema.name)));
});

describe("the check", () => {
  const kind = (...symbols: string[]) => ({ type: "enum", name: "Kind", symbols });
  const fields = { id: "string", count: "int", kind: kind("a", "b"), title: ["null", "string"] };
  const schemaOf = (types: object, ...more: object[]) => ({
    type: "record",
    name: "Example",
    fields: [...Object.entries(types).flatMap(([name, type]) => (type ? [{ name, type }] : [])), ...more],
  });

  test("allows a new field with a default", () => {
    const after = schemaOf(fields, { name: "added", type: "int", default: 0 });
    expect(() => requireCompatible(schemaOf(fields), after)).not.toThrow();
  });

  test("reads a stored record after a field was added, and refuses a record from a newer release", () => {
    const [before, after] = [
      schemaOf({ id: "string" }),
      schemaOf({ id: "string" }, { name: "added", type: "int", default: 7 }),
    ];
    const [older, newer] = [singleObjectCodec(before, []), singleObjectCodec(after, [before])];
    expect(newer.decode(older.encode({ id: "a" }))).toEqual({ id: "a", added: 7 });
    expect(() => older.decode(newer.encode({ id: "a", added: 1 }))).toThrow("schema that this release knows");
  });

  test.each([
    ["a new field with no default", { added: "int" }],
    ["a removed field", { id: undefined }],
    ["another type", { id: "int" }],
    ["a wider type", { count: "long" }],
    ["a new symbol", { kind: kind("a", "b", "c") }],
    ["a field that may now be null", { id: ["null", "string"] }],
    ["a new branch of a union", { title: ["null", "string", "int"] }],
  ])("stops %s", (_, change) => {
    expect(() => requireCompatible(schemaOf(fields), schemaOf({ ...fields, ...change }))).toThrow();
  });
});
