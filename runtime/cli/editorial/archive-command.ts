import type { Command } from "commander";
import type { Page } from "../../../schemas/api.js";
import type { QuestionName } from "../../editorial/questions.js";
import { type Stores, usingStores } from "../../editorial/stores.js";
import { linesOf } from "../../editorial/wording.js";
import { jsonLines } from "../../json-lines.js";
import { analyticsSettings } from "../../settings/analytics.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";
import { ProgressLine } from "../progress.js";

export interface ListFlags {
  json?: boolean;
  limit?: string;
}

/** A command that reads the log and the tables, beside a running engine or without one. */
export const archiveCommand = (name: string, description: string): Command =>
  command(name, description, kafkaSettings, analyticsSettings);

export const listCommand = (name: string, description: string, usualLimit: number): Command =>
  archiveCommand(name, description)
    .option("--limit <number>", "how many to list", String(usualLimit))
    .option("--json", "print JSON, one a line");

/** Print after it, not within: a slow reader would keep an engine from starting. */
export function withStores<Result>(
  parsed: Command,
  work: (stores: Stores) => Promise<Result>,
  { writes = false } = {},
): Promise<Result> {
  const settings = settingsOf(parsed);
  const progress = new ProgressLine("records copied from the log to ClickHouse");
  return usingStores(settings, work, { writes, onProgress: (done) => progress.update(done) }).finally(() =>
    progress.clear(),
  );
}

export async function asking<Name extends QuestionName>(parsed: Command, name: Name, given: object) {
  const { ask } = await import("../../editorial/questions.js");
  return withStores(parsed, (stores) => ask(stores, name, given));
}

export interface Layout<Item> {
  lines(item: Item): string[];
  /** What to say of an empty list. */
  none: string;
}

export async function printList<Item extends object>(
  { items, next }: Page<Item>,
  { json }: ListFlags,
  { lines, none }: Layout<Item>,
) {
  await print(json ? jsonLines(items) : linesOf(items.flatMap(lines)));
  if (items.length === 0) console.error(none);
  if (next !== null) console.error("There are more: raise --limit.");
}
