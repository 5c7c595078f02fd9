import { agreement, type Labelled, sharedWithinGroups } from "../../operators/personas/fitting/agreement.js";
import { DEFAULT_SHAPE, type PersonaModel } from "../../operators/personas/sampler/model.js";
import { lastingPersonas } from "../../operators/personas/outputs/shifts.js";
import { toChunks } from "../../operators/personas/sampler/stored-model.js";
import { average, best, chunksOf, groupBy, tally, total } from "../../operators/lists.js";
import { sharesOf } from "../../operators/personas/outputs/persona-estimate.js";
import { cosine } from "../../operators/relations/pairs/vectors.js";
import { seededRandom, shuffled } from "../../operators/random.js";
import { scorePersonas } from "../../runtime/personas/gold.js";
import { PersonaScorer } from "../../runtime/personas/scorer.js";
import type { Assignment, Extraction } from "../../schemas/records.js";
import { placeOf, textOrder } from "../../schemas/story-order.js";
import { topics } from "../../schemas/topics.js";
import type { Row } from "../row.js";
import { episodesFile, extractionsIn, filmsFile } from "./corpus.js";
import { gold, headlineOf, rowsOf } from "./scores.js";
import { starter, Stream } from "./stream.js";

const REGULARS = 7;

const ofKind = (assignments: Assignment[], wanted: string) =>
  assignments.filter(({ kind, persona }) => kind === wanted && persona !== null);

/** The appearances of the commonest characters, in story order. */
const timelinesOf = (scripts: Assignment[]): Assignment[][] =>
  best(
    groupBy(scripts.toSorted((one, other) => textOrder(placeOf(one), placeOf(other))), (each) => each.seriesCharacter).values(),
    REGULARS,
    (all) => all.length,
  );

/** A shuffled timeline has no true shift. One that is spliced from two characters of different personas has one. */
function shiftsOf(timelines: Assignment[][]) {
  const pathOf = (timeline: Assignment[]) => lastingPersonas(timeline, DEFAULT_SHAPE.personas);
  const shifts = (timeline: Assignment[]) => Number(new Set(pathOf(timeline)).size > 1);
  const mixed = timelines.map((timeline, seed) => shuffled(timeline, seededRandom(seed)));
  const unlike = mixed.flatMap((one) =>
    mixed.filter((other) => pathOf(one)[0] !== pathOf(other)[0]).map((other) => [one, other] as const),
  );
  return {
    "regulars with a shift": total(timelines, shifts),
    "shuffled runs of 20 with a shift": average(
      mixed.flatMap((timeline) => chunksOf(timeline, 20)),
      shifts,
    ),
    "splices of 10 and 10 with a shift": average(unlike, (pair) => shifts(pair.flatMap((each) => each.slice(0, 10)))),
  };
}

function mixtureOf(appearances: Assignment[]): Float32Array {
  const sums = new Float32Array(DEFAULT_SHAPE.personas);
  for (const { persona, probability } of appearances.flatMap(sharesOf)) sums[persona]! += probability;
  return sums.map(Math.sqrt);
}

/** How often ten episodes' mixture of personas is nearest to that of the same regular's other episodes. */
function recognisedRuns(timelines: Assignment[][]): number {
  const hits = timelines.flatMap((own) =>
    chunksOf(own, 10).map((run) => {
      const others = (timeline: Assignment[]) => timeline.filter((each) => !run.includes(each));
      return best(timelines, 1, (timeline) => cosine(mixtureOf(run), mixtureOf(others(timeline))))[0] === own;
    }),
  );
  return average(hits, Number);
}

/** Chance is two appearances drawn from among all the regulars. */
function regularsOf(scripts: Assignment[]) {
  const timelines = timelinesOf(scripts);
  const labelled = timelines.flat().map(({ seriesCharacter, persona }): Labelled => [seriesCharacter, persona!]);
  const { ami, pValue } = agreement(labelled);
  return {
    "a regular's pairs of episodes with one persona": sharedWithinGroups(labelled),
    "the same by chance": sharedWithinGroups(labelled.map(([, persona]) => ["", persona])),
    "runs of 10 whose regular is recognised": recognisedRuns(timelines),
    "AMI, regulars": ami,
    "p, regulars": pValue,
    ...shiftsOf(timelines),
  };
}

/** An overlap of 0 would mean that a persona gives away the kind of document, and 1 that it says nothing of it. */
function overlapOf(scripts: Assignment[], summaries: Assignment[]) {
  const [inScripts, inSummaries] = [scripts, summaries].map((kind) => tally(kind.map(({ persona }) => persona)));
  const shares = [...inScripts!].map(([persona, count]) => {
    return { script: count / scripts.length, summary: (inSummaries!.get(persona) ?? 0) / summaries.length };
  });
  return {
    "personas in scripts": shares.length,
    "the commonest's share of scripts": Math.max(...shares.map(({ script }) => script)),
    "overlap of the two kinds": total(shares, ({ script, summary }) => Math.min(script, summary)),
  };
}

function scoreUnder(model: PersonaModel, films: Extraction[]): Assignment[] {
  const scorer = new PersonaScorer(toChunks({ version: 1, firstVersion: 1, model, starter: undefined }));
  return films.flatMap((film) => scorer.score(film));
}

const unchanged = (before: Assignment[], after: Assignment[]) =>
  before.filter(({ persona }, index) => persona === after[index]!.persona).length / before.length;

function rowsFor(input: string, before: Assignment[], after: Assignment[], scripts: Assignment[]): Row[] {
  return [
    ...rowsOf("films, before the show", input, headlineOf(scorePersonas(gold, before))),
    ...rowsOf("films, after it", input, {
      ...headlineOf(scorePersonas(gold, after)),
      "keep their persona": unchanged(before, after),
    }),
    ...rowsOf("the show", input, { ...regularsOf(scripts), ...overlapOf(scripts, after) }),
  ];
}

/** What 176 episodes do to the film personas and get from them, with default settings. */
export default async function scripts(): Promise<Row[]> {
  const [films, episodes] = [await extractionsIn(filmsFile()), await extractionsIn(episodesFile())];

  const alone = new Stream({}).send(episodes).settle();
  const [early, late] = [starter, alone.model].map((model) => ofKind(scoreUnder(model, films), "summary"));

  const archive = new Stream({}).send(films).settle();
  const before = ofKind(archive.values(topics.assignments), "summary");
  const after = archive.send(episodes).settle().values(topics.assignments);
  return [
    ...rowsFor("the starter alone", early!, late!, ofKind(alone.values(topics.assignments), "script")),
    ...rowsFor("the whole corpus", before, ofKind(after, "summary"), ofKind(after, "script")),
  ];
}
