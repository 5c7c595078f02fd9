import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Log, Position } from "../../pipelines/log.js";
import { lagOf } from "../../runtime/commands/status.js";
import { toDocument } from "../../schemas/document.js";
import { topics } from "../../schemas/topics.js";
import { corpora } from "../row.js";
import { secondsOf } from "../timing.js";
import { until } from "./watching.js";

const PAUSE_MS = 300;

const ANSWERS = ["persona-assignments", "relation-embeddings"] as const;

/** Resolves when a subscriber has read records of a document from both models. */
async function answersTo(id: string, log: Log, from: Position): Promise<void> {
  const waiting = new Set<string>(ANSWERS);
  for await (const { entries } of log.read(ANSWERS, from, new AbortController().signal)) {
    for (const { topic, key } of entries) if (key!.includes(id)) waiting.delete(topic);
    if (waiting.size === 0) return;
  }
}

/** Sends TNG's transcripts as the next episodes of a series. Gives the seconds until each had reached a subscriber. */
export async function sendEpisodes(
  log: Log,
  series: string,
  count: number,
  running: Promise<unknown>,
): Promise<number[]> {
  const folder = join(corpora, "startrek/TNG");
  const isIdle = async () => (await lagOf(log, "personas")) + (await lagOf(log, "relations")) === 0;
  const seconds: number[] = [];
  for (const file of readdirSync(folder).slice(0, count)) {
    const now = Date.now();
    const id = `new ${now}`;
    const text = readFileSync(join(folder, file), "utf8");
    const episode = toDocument({ id, text, series, season: 999, episode: Math.floor(now / 100) % 2 ** 31 });
    const answered = answersTo(id, log, await log.ends(ANSWERS));
    seconds.push(
      await secondsOf(() =>
        log.append([topics.scripts.message(episode)]).then(() => Promise.race([answered, running])),
      ),
    );
    await until(isIdle, running);
    await sleep(PAUSE_MS);
  }
  return seconds;
}

export const percentile = (values: number[], share: number): number =>
  values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1]!;
