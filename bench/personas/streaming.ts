import { seededRandom, shuffled } from "../../operators/random.js";
import type { PersonaModel } from "../../operators/personas/sampler/model.js";
import { snapshotOf } from "../../operators/personas/sampler/snapshot.js";
import { average } from "../../operators/lists.js";
import { meanScores, scorePersonas } from "../../runtime/personas/gold.js";
import type { Assignment, Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import type { Row } from "../row.js";
import { extractionsIn, filmsFile } from "./corpus.js";
import { fitOf, gold, headlineOf, rowsOf, SEEDS } from "./scores.js";
import { perplexityOf, Stream } from "./stream.js";

const HELD_OUT_ONE_IN = 20;

const byGenre = (one: Extraction, other: Extraction) => one.genres.join().localeCompare(other.genres.join(), "en");

/** The same films in a batch and in streams. */
export default async function streaming(): Promise<Row[]> {
  const all = await extractionsIn(filmsFile());
  const films = shuffled(
    all.filter((_, index) => index % HELD_OUT_ONE_IN !== 0),
    seededRandom(1),
  );
  const unseen = all.filter((_, index) => index % HELD_OUT_ONE_IN === 0);

  const measure = (feature: string, input: string, learn: (seed: number) => [Assignment[], PersonaModel]) => {
    const runs = SEEDS.map((seed) => {
      const [assignments, model] = learn(seed);
      return { scores: scorePersonas(gold, assignments), perplexity: perplexityOf(model, unseen) };
    });
    const perplexity = average(runs, (run) => run.perplexity);
    return rowsOf(feature, input, { ...headlineOf(meanScores(runs.map((run) => run.scores))), perplexity });
  };
  const streamed = (order: string, ordered: Extraction[]) =>
    measure("stream from nothing", order, (seed) => {
      const stream = new Stream({ starter: false, seed }).send(ordered).settle();
      return [stream.values(topics.assignments), stream.model];
    });
  return [
    ...measure("fit", "all at once", (seed) => {
      const fit = fitOf(films, { seed });
      return [fit.run(), snapshotOf(fit.sampler)];
    }),
    ...streamed("random order", films),
    ...streamed("sorted by genre", films.toSorted(byGenre)),
  ];
}
