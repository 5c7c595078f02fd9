import { resolveAll } from "../../operators/archive/resolve-all.js";
import type { ResolvedScope } from "../../operators/archive/resolved-scope.js";
import { best } from "../../operators/lists.js";
import { readCorpus } from "../../operators/relations/evaluation/read-corpus.js";
import { packageFile } from "../../runtime/package-files.js";
import type { RelationEmbedding } from "../../schemas/records.js";
import type { Row } from "../row.js";
import { extractionsOf, modelToMeasure, rowsIn } from "./corpus.js";

const SHORTEST_SEASON = 10;

const goesBy = (given: string, ...names: Array<string | null>) =>
  names
    .join(" ")
    .toLowerCase()
    .split(/\P{L}+/u)
    .includes(given.toLowerCase());

/** The pair of those given names that talks most. */
function pairNamed(wholes: RelationEmbedding[], series: string, subject: string, object: string): RelationEmbedding {
  const named = wholes.filter(
    (each) =>
      each.series === series &&
      goesBy(subject, each.subject, each.subjectName) &&
      goesBy(object, each.object, each.objectName),
  );
  return best(named, 1, ({ bigrams }) => bigrams)[0]!;
}

const asLover = (kind: string) => kind.replace("spouse", "lover");

/** `change` is such as "to lover" or "from enemy". A spouse is a lover too, so a wedding is neither. */
function turnsNear(
  { turningPoints }: RelationEmbedding,
  { documents }: ResolvedScope,
  season: number,
  episode: number,
  change: string,
): boolean {
  const [side, kind] = change.split(" ") as ["from" | "to", string];
  const ofSeason = documents.filter((each) => each.season === season);
  const expected = documents.indexOf(ofSeason.findLast((each) => each.episode! <= episode) ?? ofSeason[0]!);
  const distanceTo = (id: string) => Math.abs(documents.findIndex(({ document }) => document === id) - expected);
  return (turningPoints ?? [])
    .filter((turn) => asLover(turn[side]) === kind && asLover(turn.from) !== asLover(turn.to))
    .some(({ document }) => distanceTo(document) <= Math.max(ofSeason.length, SHORTEST_SEASON) / 2);
}

/** Against the model-labelled list beside this file. Its `tuning` rows chose the thresholds, and are not scored. */
export default async function turningPoints(): Promise<Row[]> {
  const scopes = resolveAll(await extractionsOf("shows"));
  const wholes = readCorpus(scopes, modelToMeasure(), 5).records.filter(({ document }) => document === null);
  const listed = rowsIn(packageFile("bench/relations/turning-points.tsv")).filter(([set]) => set === "test");
  const [found, falseAlarms] = [[] as boolean[], [] as boolean[]];
  for (const [, series, subject, object, season, episode, change] of listed) {
    const pair = pairNamed(wholes, series!, subject!, object!);
    const scope = scopes.find((each) => each.scope === series)!;
    if (change === "none") falseAlarms.push(Boolean(pair.turningPoints?.length));
    else found.push(turnsNear(pair, scope, Number(season), Number(episode), change!));
  }
  const row = (feature: string, outcomes: boolean[]) => ({
    feature,
    through: "library",
    input: "shows",
    value: outcomes.filter(Boolean).length,
    unit: `of ${outcomes.length}`,
  });
  return [
    row("turning points found within half a season", found),
    row("false alarms in pairs that never change", falseAlarms),
  ];
}
