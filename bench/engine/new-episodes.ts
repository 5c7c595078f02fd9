import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "../../pipelines/log.js";
import { lagOf } from "../../runtime/commands/status.js";
import { toDocument } from "../../schemas/document.js";
import { keyOf } from "../../schemas/keys.js";
import { topics } from "../../schemas/topics.js";
import { corpora } from "../row.js";
import { secondsOf } from "../timing.js";
import { until } from "./watching.js";

const PAUSE_MS = 300;

/** Sends TNG's transcripts as the next episodes of a series. Gives the seconds until both models had answered each. */
export async function sendEpisodes(
  log: Log,
  series: string,
  count: number,
  running: Promise<unknown>,
): Promise<number[]> {
  const folder = join(corpora, "startrek/TNG");
  const seconds: number[] = [];
  for (const file of readdirSync(folder).slice(0, count)) {
    const now = Date.now();
    const id = `new ${now}`;
    const text = readFileSync(join(folder, file), "utf8");
    const key = keyOf("script", id);
    const isAnswered = async () =>
      (await log.lookUp("extractions", [key])).has(key) &&
      (await lagOf(log, "personas")) + (await lagOf(log, "relations")) === 0;
    const episode = toDocument({ id, text, series, season: 999, episode: Math.floor(now / 100) % 2 ** 31 });
    seconds.push(
      await secondsOf(() => log.append([topics.scripts.message(episode)]).then(() => until(isAnswered, running))),
    );
    await sleep(PAUSE_MS);
  }
  return seconds;
}

export const percentile = (values: number[], share: number): number =>
  values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1]!;
