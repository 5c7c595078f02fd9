import { renameSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { firstValueFrom } from "rxjs";
import { expect, onTestFinished, test, vi } from "vitest";
import { removeDocuments } from "../../../runtime/commands/remove.js";
import { watchFolder } from "../../../runtime/ingest/watch.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog } from "../../support/logs.js";

const SCRIPT = "INES: Halt.\nPAVEL: Why?\n";

function watching(folder: string, log = temporaryLog(), data?: string) {
  const told: string[] = [];
  const subscription = watchFolder(log, folder, { settleMs: 100, data }).subscribe(({ status, place }) =>
    told.push(`${status} ${relative(folder, place)}`),
  );
  onTestFinished(() => subscription.unsubscribe());
  const sees = (line: string) => vi.waitFor(() => expect(told).toContain(line), { timeout: 60_000 });
  return { told, sees, subscription, log };
}

test("takes files that were there, new files and changes, and goes on past a bad one", async () => {
  const folder = temporaryFolder({ "old.txt": SCRIPT, "data/notes.txt": SCRIPT, ".part.txt": SCRIPT });
  const { told, sees, log } = watching(folder, temporaryLog(), join(folder, "data"));
  await sees("taken old.txt");
  writeFileSync(join(folder, "new.txt"), "");
  await sees("refused new.txt");
  writeFileSync(join(folder, "new.txt"), SCRIPT);
  await sees("taken new.txt");
  expect(told.filter((line) => line.startsWith("taken"))).toEqual(["taken old.txt", "taken new.txt"]);
  expect(await log.count("scripts")).toBe(2);
});

test("after a stop, takes only what arrived meanwhile", async () => {
  const folder = temporaryFolder({ "a.txt": SCRIPT });
  const first = watching(folder);
  await first.sees("taken a.txt");
  first.subscription.unsubscribe();
  writeFileSync(join(folder, "b.txt"), SCRIPT);
  const second = watching(folder, first.log);
  await Promise.all([second.sees("unchanged a.txt"), second.sees("taken b.txt")]);
  expect(first.told).toEqual(["taken a.txt"]);
});

test("a changed manifest moves the files that it lists to their new ids", async () => {
  const folder = temporaryFolder({ "a.txt": SCRIPT });
  const { told, sees, log } = watching(folder);
  await sees("taken a.txt");
  told.length = 0;
  writeFileSync(join(folder, "manifest.csv"), "file,id\na.txt,gate");
  await sees("taken a.txt");
  expect([...(await log.lookUp("scripts", ["a", "gate"])).keys()]).toEqual(["gate"]);
});

test("a renamed file replaces its document, and a removed document stays out at the next start", async () => {
  const folder = temporaryFolder({ "a.txt": SCRIPT });
  const { sees, subscription, log } = watching(folder);
  await sees("taken a.txt");
  renameSync(join(folder, "a.txt"), join(folder, "b.txt"));
  await sees("taken b.txt");
  subscription.unsubscribe();
  await removeDocuments(log, ["b"]);
  await watching(folder, log).sees("skipped b.txt");
  expect(await log.count("scripts")).toBe(0);
});

test("a folder that is not there is an error", async () => {
  const outcomes = watchFolder(temporaryLog(), join(temporaryFolder(), "gone"));
  await expect(firstValueFrom(outcomes)).rejects.toThrow(/gone is not a folder/);
});
