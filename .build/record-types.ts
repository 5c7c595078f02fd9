import { readdirSync, readFileSync, writeFileSync } from "node:fs";

type Field = { name: string; type: Schema; doc?: string };
type Named = { name: string; doc?: string } & (
  { type: "record"; fields: Field[] } | { type: "enum"; symbols: string[] }
);
type Schema = string | Schema[] | Named | { type: "array"; items: Schema } | { type: "map"; values: Schema };

const PRIMITIVES: Record<string, string> = {
  int: "number",
  long: "number",
  float: "number",
  double: "number",
  bytes: "Buffer",
};

const comment = (doc: string | undefined, indent = "") => (doc ? `${indent}/** ${doc} */\n` : "");

/** Writes `schemas/records.ts`: every `.avsc` file as a value, and a TypeScript type for each of its named types. */
export function writeRecordTypes(): void {
  const declarations = new Map<string, string>();

  function typeOf(schema: Schema): string {
    if (typeof schema === "string") return PRIMITIVES[schema] ?? schema;
    if (Array.isArray(schema)) return schema.map(typeOf).join(" | ");
    if (schema.type === "array") return `Array<${typeOf(schema.items)}>`;
    if (schema.type === "map") return `Record<string, ${typeOf(schema.values)}>`;
    const declaration = comment(schema.doc) + declare(schema);
    // Each file stands alone for outside readers, so a shared type is spelled out in several.
    if ((declarations.get(schema.name) ?? declaration) !== declaration) {
      throw new Error(`The schemas define ${schema.name} in two different ways`);
    }
    declarations.set(schema.name, declaration);
    return schema.name;
  }

  function declare(schema: Named): string {
    if (schema.type === "enum") return `export type ${schema.name} = "${schema.symbols.join('" | "')}";`;
    const fields = schema.fields.map(({ name, type, doc }) => `${comment(doc, "  ")}  ${name}: ${typeOf(type)};\n`);
    return `export interface ${schema.name} {\n${fields.join("")}}`;
  }

  const files = readdirSync("schemas").filter((file) => file.endsWith(".avsc"));
  const schemas = files.map((file): Named => JSON.parse(readFileSync(`schemas/${file}`, "utf8")));
  const byName = Object.fromEntries(schemas.map((schema) => [typeOf(schema), schema]));
  const source = [
    "// Generated from the .avsc files by the build.",
    ...declarations.values(),
    `export const avroSchemas: Record<"${Object.keys(byName).join('" | "')}", object> = ${JSON.stringify(byName)};\n`,
  ];
  writeFileSync("schemas/records.ts", source.join("\n\n"));
}
