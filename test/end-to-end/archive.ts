import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { packageFile } from "../../runtime/package-files.js";
import { dramatis, jsonLines, start } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";

export const summaries = jsonLines(readFileSync(packageFile("samples/summaries.jsonl"), "utf8"));

export const episode = (number: number) =>
  readFileSync(packageFile(`samples/series/Slackwater/S01E0${number}.txt`), "utf8");

export function documentFile(documents: object[]): string {
  const file = join(temporaryFolder(), "documents.jsonl");
  writeFileSync(file, documents.map((document) => `${JSON.stringify(document)}\n`).join(""));
  return file;
}

/** A data folder, driven only through the command line. */
export function newArchive(data = temporaryFolder()) {
  const engine = ["run", "--data", data, "--round-seconds", "1", "--port", "0"];
  const command = (...args: string[]) => dramatis(...args, "--data", data);
  return {
    data,
    command,
    ingest: (kind: string, documents: object[], ...flags: string[]) =>
      command("ingest", documentFile(documents), "--kind", kind, ...flags),
    startEngine: (...flags: string[]) => start([...engine, ...flags]),
    runUntilIdle: (...flags: string[]) => dramatis(...engine, "--until-idle", ...flags),
    exported: async (output: string) => jsonLines(await command("export", output)),
    status: async () => JSON.parse(await command("status", "--json")),
  };
}

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 90_000, interval: 100 });

/** Rows from the folder's ClickHouse. In a process of its own, since a process can open only one such folder. */
export async function select(data: string, query: string): Promise<any[]> {
  const program = `
    import { Database } from ${JSON.stringify(packageFile("dist/runtime/analytics/database.js"))};
    const database = await Database.open({ data: process.argv[1], clickhouseDatabase: "dramatis" });
    console.log(JSON.stringify(await database.select(process.argv[2])));
    await database.close();`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, data, query]);
  return JSON.parse(stdout);
}
