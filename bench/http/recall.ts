import { queries } from "../../dashboards/queries/catalogue.js";
import { cosine, PAIR_SIZE } from "../../dashboards/queries/query.js";
import { Database } from "../../runtime/analytics/database.js";
import { migrate } from "../../runtime/analytics/migrate.js";
import { settingsSchema } from "../../runtime/settings/schema.js";
import type { Row } from "../row.js";
import { ARCHIVE, inArchive } from "./archive.js";

const SUBJECTS = 30;
const NEAREST = 20;

/** For each search: whom to ask about, the key of an answer, and the answers by comparing every current vector. */
const SEARCHES = {
  "similar-characters": {
    subjects:
      "scope, character FROM characters WHERE notEmpty(vector) AND NOT walkOn ORDER BY cityHash64(scope, character)",
    key: ({ scope, character }: Record<string, string>) => [scope, character],
    exact: `
      WITH scope = {scope:String} AND character = {character:String} AS isOwn,
        (SELECT any(vector) FROM characters WHERE scope = {scope:String} AND character = {character:String}) AS own
      SELECT scope, character FROM characters WHERE notEmpty(vector) AND NOT walkOn AND mergedInto IS NULL AND NOT isOwn
      ORDER BY ${cosine("vector", "own")} DESC LIMIT 2 BY scope`,
  },
  "similar-pairs": {
    subjects: "series, subject, object FROM relations WHERE document = '' ORDER BY cityHash64(series, subject, object)",
    key: ({ series, subject, object }: Record<string, string>) => [series, subject, object],
    exact: `
      WITH (SELECT (any(vector), any(${PAIR_SIZE})) FROM relations
        WHERE series = {series:String} AND subject = {subject:String} AND object = {object:String} AND document = '') AS own
      SELECT * FROM (
        SELECT series, subject, object FROM relations
        WHERE document = '' AND series != {series:String} AND 4 * ${PAIR_SIZE} >= sqrt(own.2)
        ORDER BY ${cosine("vector", "own.1")} DESC LIMIT ${2 * NEAREST})
      LIMIT 1 BY series, least(subject, object), greatest(subject, object)`,
  },
};

/** The share of the truly nearest that each search of vectors finds. */
async function recallRows(database: Database): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, { subjects, key, exact }] of Object.entries(SEARCHES)) {
    const keysOf = async (query: string, subject: object) => {
      const parameters = { ...subject, elsewhere: "true", limit: NEAREST, offset: 0 };
      return (await database.select<Record<string, string>>(query, parameters)).map((row) => JSON.stringify(key(row)));
    };
    let found = 0;
    for (const subject of await database.select<object>(`SELECT ${subjects} LIMIT ${SUBJECTS}`)) {
      const answers = await keysOf(queries[name as keyof typeof SEARCHES].sql, subject);
      found += (await keysOf(`${exact} LIMIT ${NEAREST}`, subject)).filter((each) => answers.includes(each)).length;
    }
    const value = (100 * found) / (SUBJECTS * NEAREST);
    rows.push({ feature: `/api/${name}`, through: "SQL", input: ARCHIVE, value, unit: `% of the nearest ${NEAREST}` });
  }
  return rows;
}

export async function measureRecall(data: string): Promise<Row[]> {
  const database = await Database.open(settingsSchema.parse({ data }));
  await migrate(database);
  return recallRows(database).finally(() => database.close());
}

export default (): Promise<Row[]> => inArchive(measureRecall);
