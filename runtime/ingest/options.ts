import { type Command, InvalidArgumentError, Option } from "commander";
import type { Kind } from "../../schemas/records.js";

/** How files become documents. All that is left out is found from the files. */
export interface ReadOptions {
  kind?: Kind;
  format?: string;
  encoding?: string;
  series?: string;
  season?: number;
  episode?: number;
  manifest?: string;
  columns?: Record<string, string>;
  /** The data folder, which is passed over when it lies inside a folder being read. */
  data?: string;
}

function ordinal(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

function columns(value: string): Record<string, string> {
  const pairs = value.split(",").map((pair) => pair.split("=").map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes(""))) {
    throw new InvalidArgumentError("Write it as speaker=HEADING,line=HEADING.");
  }
  return Object.fromEntries(pairs);
}

/** Gives a command the flags of `ReadOptions`, which its `opts()` then holds. */
export const withReadOptions = (command: Command): Command =>
  command
    .addOption(
      new Option("--kind <kind>", "what the files are (default: found from each)").choices(["script", "summary"]),
    )
    .option("--series <name>", "the series, within which a name means one character")
    .option("--season <number>", "the season", ordinal)
    .option("--episode <number>", "the episode", ordinal)
    .option("--manifest <file>", "a CSV or JSON list of files with their metadata")
    .option("--format <name>", "the format of every file, whatever its extension")
    .option("--encoding <name>", "the encoding of text files, such as shift_jis (default: found from each)")
    .option("--columns <field=heading,...>", "which columns of a table to use", columns);
