import { InputError } from "../../schemas/errors.js";
import type { Database } from "./database.js";

/** `npm run test:clickhouse` runs every query on this release. */
export const OLDEST_CLICKHOUSE = "25.8";

/** An older server would fail halfway through a migration, or only on some queries. */
export async function requireRelease(database: Pick<Database, "name" | "select">): Promise<void> {
  const { version } = (await database.select<{ version: string }>("SELECT version() AS version"))[0]!;
  if (version.localeCompare(OLDEST_CLICKHOUSE, "en", { numeric: true }) >= 0) return;
  throw new InputError(`${database.name} is version ${version}, and dramatis needs ${OLDEST_CLICKHOUSE} or later`);
}
