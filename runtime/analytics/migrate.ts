import { InputError } from "../../schemas/errors.js";
import { migrations, migrationsTable, tableNames } from "../../schemas/tables.js";
import { type Database, errorTypeOf, Unavailable } from "./database.js";

export const isMissing = (error: unknown): boolean =>
  error instanceof Unavailable && ["UNKNOWN_DATABASE", "UNKNOWN_TABLE"].includes(errorTypeOf(error.cause));

/** The format of the tables, or 0 where there are none. A newer one than this release knows is refused. */
export async function formatOf(database: Database, known = migrations.length): Promise<number> {
  const rows = await database
    .select<{ format: number }>("SELECT max(format) AS format FROM migrations")
    .catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)));
  const format = rows[0]?.format ?? 0;
  if (format <= known) return format;
  throw new InputError(`${database.name} has tables of format ${format}, and this release knows only up to ${known}`);
}

/** Brings the tables up to date. */
export async function migrate(database: Database, steps = migrations): Promise<void> {
  const current = await formatOf(database, steps.length);
  if (current === 0) {
    await database.execute(migrationsTable).catch(async (error: unknown) => {
      if (!isMissing(error)) throw error;
      await database.create();
      await database.execute(migrationsTable);
    });
  }
  for (let format = current + 1; format <= steps.length; format++) {
    for (const statement of steps[format - 1]!) await database.execute(statement);
    await database.insert("migrations", [JSON.stringify({ format })]);
  }
}

/** Replaces the tables with empty ones. */
export async function recreate(database: Database): Promise<void> {
  await migrate(database);
  // Without its checkpoint, a half-dropped database cannot be taken for a full one.
  for (const table of ["migrations", ...tableNames.toReversed()]) {
    await database.execute(`DROP TABLE IF EXISTS ${table} SYNC`);
  }
  await migrate(database);
}
