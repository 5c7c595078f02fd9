import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import type { Extraction } from "../../schemas/records.js";
import { runCommand, startCommand } from "../command.js";
import { episodesFile, wholeExtractionsIn } from "../personas/corpus.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { appendExtractions, copyOf } from "./copies.js";
import { percentile, sendEpisodes } from "./new-episodes.js";
import { probe } from "./watching.js";

const SERIES = "Long";
const [WARM_UP, EPISODES] = [5, 100];
const EPISODES_A_SEASON = 25;

/** TNG over and over. Its regulars stay, and each round has guests of its own. */
function seriesOf(originals: Extraction[], length: number): Extraction[] {
  const isRegular = (name: string) =>
    originals.filter(({ characters }) => characters.some((each) => each.name === name)).length > 5;
  const regulars = new Set(
    [...new Set(originals.flatMap(({ characters }) => characters.map(({ name }) => name)))].filter(isRegular),
  );
  return Array.from({ length }, (_, n) => ({
    ...copyOf(originals[n % originals.length]!, Math.floor(n / originals.length), regulars),
    series: SERIES,
    season: 1 + Math.floor(n / EPISODES_A_SEASON),
    episode: 1 + (n % EPISODES_A_SEASON),
  }));
}

async function rowsAt(episodes: Extraction[], data: string): Promise<Row[]> {
  await appendExtractions(data, episodes);
  await runCommand("run", "--until-idle", "--round-seconds", "1", "--port", "0", "--data", data);
  const log = new EmbeddedLog(data);
  const { ended, mark, stop } = startCommand("run", "--retrain-bigrams", "1000000", "--port", "0", "--data", data);
  await probe(log, ended).add();
  const [first] = await sendEpisodes(log, SERIES, WARM_UP, ended);
  mark();
  const seconds = await sendEpisodes(log, SERIES, EPISODES, ended);
  mark();
  stop();
  const [[before, after]] = await Promise.all([ended, log.close()]);
  const row = { through: "embedded log, all roles", input: `a series of ${episodes.length.toLocaleString("en-US")}` };
  return [
    {
      ...row,
      feature: "one more episode",
      value: (1000 * (after!.cpuSeconds - before!.cpuSeconds)) / EPISODES,
      unit: "CPU ms",
    },
    {
      ...row,
      feature: "until a subscriber has both models' answers, median",
      value: 1000 * percentile(seconds, 0.5),
      unit: "ms",
    },
    { ...row, feature: "the same, 99th percentile", value: 1000 * percentile(seconds, 0.99), unit: "ms" },
    { ...row, feature: "the same, slowest", value: 1000 * percentile(seconds, 1), unit: "ms" },
    { ...row, feature: "the same, for the first after a start", value: 1000 * first!, unit: "ms" },
  ];
}

/** What one more episode costs, from its text to both models' answers, in a short series and in a long one. */
export default async function longSeriesRows(): Promise<Row[]> {
  const originals = await wholeExtractionsIn(episodesFile());
  const rows: Row[] = [];
  for (const length of [100, 2000])
    rows.push(...(await inScratchFolder((data) => rowsAt(seriesOf(originals, length), data))));
  return rows;
}
