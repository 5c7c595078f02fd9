import pLimit from "p-limit";
import { InputError } from "../../schemas/errors.js";
import { createdBy, migrations, migrationsTable } from "../../schemas/tables/migrations.js";
import { type Database, errorTypeOf, Unavailable } from "./database.js";
import { requireRelease } from "./release.js";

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

async function apply(database: Database, steps: typeof migrations, from: number): Promise<void> {
  for (let format = from + 1; format <= steps.length; format++) {
    for (const statement of steps[format - 1]!) await database.execute(statement);
    await database.insert("migrations", [JSON.stringify({ format })]);
  }
}

// `sink` and `serve` may start together.
const oneAtATime = pLimit(1);

/** Brings the tables up to date. If one has been dropped, all start again. */
export const migrate = (database: Database, steps = migrations): Promise<void> => oneAtATime(update, database, steps);

async function update(database: Database, steps: typeof migrations): Promise<void> {
  const current = await formatOf(database, steps.length);
  if (current === 0) {
    await database.execute(migrationsTable).catch(async (error: unknown) => {
      if (!isMissing(error)) throw error;
      await database.create();
      await database.execute(migrationsTable);
    });
  }
  await requireRelease(database);
  const found = await database.select<{ name: string }>("SHOW TABLES");
  const isWhole = createdBy(steps.slice(0, current)).every((table) => found.some(({ name }) => name === table));
  await (isWhole ? apply(database, steps, current) : empty(database, steps));
}

/** Leaves every table in place and empty, under a new build. Readers see no error meanwhile. */
export async function empty(database: Database, steps = migrations): Promise<void> {
  // The checkpoint goes first, so that a crash cannot leave half-emptied tables that pass for full ones.
  for (const table of ["checkpoints", ...createdBy(steps, "TABLE")]) {
    await database.execute(`TRUNCATE TABLE IF EXISTS ${table}`);
  }
  await apply(database, steps, 0);
}
