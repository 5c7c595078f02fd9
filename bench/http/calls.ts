import { queries, type QueryName } from "../../dashboards/queries/catalogue.js";
import { percentile } from "../engine/new-episodes.js";
import { readPlots } from "../plots.js";
import type { Row } from "../row.js";
import { secondsOf } from "../timing.js";
import { ARCHIVE, inArchive } from "./archive.js";
import { editorialCalls } from "./editorial.js";
import { get, post, withServer } from "./server.js";
import { largestSubjects, type Subjects } from "./subjects.js";

const CALLS = 20;
const PAGE_SIZE = 2000;

const usualPage = (values: object) => ({ ...values, limit: 100 });

/**
 * A query that can be asked of the whole archive is, since that costs the most. The rest need a subject. A list of
 * the whole archive's characters, pairs or works is asked for its usual page. Of several ways to ask, each has its turn.
 */
const parametersOf = (of: Subjects): Partial<Record<QueryName, object | object[]>> => ({
  works: [{}, of.series].map(usualPage),
  characters: [{}, of.persona, { ...of.persona, ...of.search }].map(usualPage),
  pairs: [{}, of.kind, { series: of.character.scope, character: of.character.character }].map(usualPage),
  "story-shares": [{}, of.persona, of.series],
  "arrival-shares": [{}, of.persona],
  "relation-series": { limit: 500 },
  "cast-periods": of.series,
  "cast-presence": usualPage(of.series),
  network: of.series,
  story: { scope: of.character.scope },
  persona: of.persona,
  exemplars: of.persona,
  character: of.character,
  timeline: of.character,
  "character-words": of.character,
  "similar-characters": usualPage(of.character),
  evidence: of.appearance,
  work: of.work,
  cast: of.work,
  kindred: of.work,
  "pair-map": of.series,
  pair: of.pair,
  "pair-episodes": of.pair,
  "similar-pairs": [of.pair, { ...of.pair, elsewhere: true }].map(usualPage),
  metrics: { name: "lag" },
});

/** The 95th percentile of each call, one at a time. Nothing is cached. Event streams have `streams.ts`. */
export async function measureCalls(data: string): Promise<Row[]> {
  const slowest = new Map<string, number>();
  const accounts = await withServer(data, [], async ({ url, account }) => {
    const subjects = await largestSubjects(url, CALLS);
    const plots = readPlots().slice(0, CALLS);
    const ask = (name: QueryName) => (n: number) => {
      const ways = [parametersOf(subjects[n]!)[name]].flat();
      return get(url, name, { ...(queries[name].paged && { limit: PAGE_SIZE }), ...ways[n % ways.length] });
    };
    const calls: Record<string, (n: number) => Promise<unknown>> = {
      ...Object.fromEntries((Object.keys(queries) as QueryName[]).map((name) => [name, ask(name)])),
      ...editorialCalls(url, subjects),
      "similar-pairs, of a film": (n) => get(url, "similar-pairs", subjects[n]!.filmPair),
      changes: () => get(url, "changes"),
      backlog: () => get(url, "backlog"),
      score: (n) => post(url, "score", { text: plots[n]!.text }),
      documents: (n) => post(url, "documents?kind=summary", { id: `submitted ${n}`, text: plots[n]!.text }),
    };
    for (const [name, call] of Object.entries(calls)) {
      const times: number[] = [];
      await call(0);
      await account(name, async () => {
        for (let n = 0; n < CALLS; n++) times.push(await secondsOf(() => call(n)));
      });
      slowest.set(name, percentile(times, 0.95));
    }
  });
  return accounts.flatMap(({ name, cpuSeconds }) => {
    const row = { feature: `/api/${name}`, through: "HTTP", input: ARCHIVE };
    return [
      { ...row, value: Math.round(1000 * slowest.get(name)!), unit: "ms at the 95th percentile" },
      { ...row, value: Math.round((1000 * cpuSeconds) / CALLS), unit: "CPU ms a call" },
    ];
  });
}

export default (): Promise<Row[]> => inArchive(measureCalls);
