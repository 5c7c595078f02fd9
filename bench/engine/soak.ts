// DRAMATIS_BENCH_MINUTES is how long it lasts, and DRAMATIS_BENCH_TEXTS how many texts each document goes round.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import { toDocument } from "../../schemas/document.js";
import { type Message, topics } from "../../schemas/topics.js";
import { startCommand } from "../command.js";
import { readPlots } from "../plots.js";
import { corpora, type Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { diskMegabytes, memoryOf } from "./footprint.js";

const MINUTES = Number(process.env.DRAMATIS_BENCH_MINUTES ?? 30);
const TEXTS = Number(process.env.DRAMATIS_BENCH_TEXTS ?? 5);
const PERIODS = 6;
const SUMMARIES = 200;
const SCRIPTS = 4;
const SUMMARIES_A_SECOND = 4;
const SECONDS_A_SCRIPT = 20;

/** Each second's revisions. Each replaces a document's whole text, and so its words and its names. */
function* revisions(): Generator<Message[], never> {
  const plots = readPlots().slice(0, TEXTS * SUMMARIES);
  const folder = join(corpora, "startrek/TNG");
  const episodes = readdirSync(folder)
    .slice(0, TEXTS * SCRIPTS)
    .map((file) => readFileSync(join(folder, file), "utf8"));
  const summary = (n: number) =>
    topics.summaries.message(toDocument({ id: `film${n % SUMMARIES}`, text: plots[n % plots.length]!.text }));
  const script = (n: number) =>
    topics.scripts.message(
      toDocument({ id: `episode${n % SCRIPTS}`, series: "TNG", text: episodes[n % episodes.length] }),
    );
  for (let second = 0; ; second++) {
    const summaries = Array.from({ length: SUMMARIES_A_SECOND }, (_, i) => summary(second * SUMMARIES_A_SECOND + i));
    yield second % SECONDS_A_SCRIPT === 0 ? [...summaries, script(second / SECONDS_A_SCRIPT)] : summaries;
  }
}

/** The most memory and disk that a running engine takes in each period, while the same documents are revised. */
export default (): Promise<Row[]> =>
  inScratchFolder(async (data) => {
    const log = new EmbeddedLog(data);
    const training = ["--round-seconds", "2"];
    const { pid, ended, stop } = startCommand("run", ...training, "--port", "0", "--data", data);
    const stream = revisions();
    const began = Date.now();
    const rows: Row[] = [];
    for (let period = 1; period <= PERIODS; period++) {
      const minutes = (period * MINUTES) / PERIODS;
      let [memory, disk] = [0, 0];
      for (let second = 0; Date.now() < began + minutes * 60_000; second++) {
        await Promise.all([log.append(stream.next().value), Promise.race([sleep(1000), ended])]);
        if (second % 10 > 0) continue;
        memory = Math.max(memory, (await memoryOf(pid)).own);
        disk = Math.max(disk, await diskMegabytes(data));
      }
      console.error(`minute ${minutes}: ${Math.round(memory)} MB of memory, ${Math.round(disk)} MB of disk`);
      const row = { through: "embedded log", input: `revisions, up to minute ${minutes}`, unit: "MB" };
      rows.push({ ...row, feature: "memory", value: memory }, { ...row, feature: "disk", value: disk });
    }
    stop();
    await Promise.all([ended, log.close()]);
    return rows.sort((a, b) => a.feature.localeCompare(b.feature));
  });
