// npx tsx test/schemas/release-schemas.ts [--forget]
// Adds today's schemas to those that stored records and other programs may use. Run it for each release.
// --forget drops the earlier ones, which is safe only if no release ever wrote with them.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { avroSchemas } from "../../schemas/records.js";

const FILE = "schemas/released.json";

const earlier: object[] =
  existsSync(FILE) && !process.argv.includes("--forget") ? JSON.parse(readFileSync(FILE, "utf8")) : [];
const withoutDocs = (schema: object) => JSON.stringify(schema, (key, value) => (key === "doc" ? undefined : value));
const lines = new Set([...earlier, ...Object.values(avroSchemas)].map(withoutDocs));
writeFileSync(FILE, `[\n${[...lines].join(",\n")}\n]\n`);
