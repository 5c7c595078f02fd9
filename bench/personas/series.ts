// DRAMATIS_PERSONA_FOLDS names the folder that models/personas/train-encoder.ts wrote its held-out weights to.
import { join } from "node:path";
import { foldOf } from "../../models/personas/labels.js";
import { resolveAll } from "../../operators/archive/resolve-all.js";
import type { ResolvedScope } from "../../operators/archive/resolved-scope.js";
import { average, best, chunksOf, total } from "../../operators/lists.js";
import { Sampler } from "../../operators/personas/sampler/sampler.js";
import { PersonaClassifier } from "../../operators/personas/story/persona-classifier.js";
import type { Story } from "../../operators/personas/story/stories.js";
import { readTimeline, type Step, stretchesAt } from "../../operators/personas/story/stretches.js";
import { Assigner } from "../../operators/personas/stream/assigner.js";
import { seededRandom, shuffled } from "../../operators/random.js";
import { memoryStore } from "../../operators/stream/state-store.js";
import { loadEncoder } from "../../runtime/personas/shipped.js";
import type { Row } from "../row.js";
import { scored, seriesFiles, wholeExtractionsIn } from "./corpus.js";
import { kernel, rowsOf } from "./scores.js";
import { starter } from "./stream.js";

const FOLDS = process.env.DRAMATIS_PERSONA_FOLDS ?? ".cache/personas/folds";
const REGULARS = 6;
const RUN = 10;
const SETTLED = 20;
/** In episodes: a shift that is further than this from a splice has not found it. */
const NEAR = 2;

type Likeness = Record<"likeness" | "samePersona" | "sharing" | "genderPull" | "womenLumped", number> & {
  traits: Record<string, number>;
};

/** A series alone beside the starter, read with weights that were fitted without it. */
export function answerFor(scope: ResolvedScope) {
  const encoder = loadEncoder(join(FOLDS, `${foldOf(scope.scope)}.bin`));
  const assigner = new Assigner(
    new Sampler(kernel, { shape: starter.shape, seed: 1, starter }),
    encoder,
    memoryStore(),
  );
  const classifier = new PersonaClassifier(encoder, starter.shape.personas, starter);
  return assigner.assignAtOnce(scope, classifier, 1);
}

const stretchesSoFar = (steps: readonly Step[], classifier: PersonaClassifier) =>
  Array.from(readTimeline(steps, classifier), stretchesAt);

const stretchesOf = (steps: readonly Step[], classifier: PersonaClassifier) =>
  stretchesSoFar(steps, classifier).at(-1) ?? [];

const regularsOf = (stories: Story[]) =>
  best(stories, REGULARS, ({ steps }) => total(steps, ({ evidence }) => evidence.speech?.size ?? 0)).filter(
    ({ steps }) => steps.length >= SETTLED,
  );

/** Each regular's runs of ten episodes, followed by the next ten of each other regular. */
const splicesOf = (regulars: Story[]) =>
  regulars.flatMap((one) =>
    regulars.flatMap((other, place) =>
      chunksOf(one.steps, RUN).flatMap((run, index) => {
        // A third of them is plenty.
        if ((index + place) % 3 !== 0) return [];
        const steps = [...run, ...other.steps.slice((index + 1) * RUN, (index + 2) * RUN)];
        return other !== one && steps.length === 2 * RUN ? [stretchesOf(steps, one.classifier)] : [];
      }),
    ),
  );

/** How often the stated persona changes as the episodes come, once settled, where no shift explains it. */
function headlineChanges({ steps, classifier }: Story): number {
  const headlines = stretchesSoFar(steps, classifier)
    .slice(SETTLED - 1)
    .map((stretches) => {
      const { persona, isClear } = stretches.at(-1)!;
      return { shifts: stretches.length, persona: isClear ? persona : null };
    });
  return headlines.filter(
    (now, index) => now.shifts === headlines[index - 1]?.shifts && now.persona !== headlines[index - 1]!.persona,
  ).length;
}

export function changeFigures(casts: Story[][]): Record<string, number> {
  const regulars = casts.map(regularsOf);
  const random = seededRandom(1);
  const hasShift = ({ classifier }: Story, steps: Step[]) => Number(stretchesOf(steps, classifier).length > 1);
  const shuffledRuns = (story: Story) =>
    chunksOf(shuffled(story.steps, random), 2 * RUN).flatMap((run) =>
      run.length < 2 * RUN ? [] : [hasShift(story, run)],
    );
  const overSeries = (figureOf: (cast: Story[]) => number) =>
    average(
      regulars.filter(({ length }) => length > 1),
      figureOf,
    );
  const changes = regulars.flat().map(headlineChanges);
  const splices = new Map(regulars.map((cast) => [cast, splicesOf(cast)]));
  return {
    "splices with a shift": overSeries((cast) => average(splices.get(cast)!, ({ length }) => Number(length > 1))),
    "splices with one within two episodes": overSeries((cast) =>
      average(splices.get(cast)!, (stretches) => Number(stretches.some(({ first }) => Math.abs(first - RUN) <= NEAR))),
    ),
    "shuffled runs of 20 with a shift": average(
      regulars.flat().flatMap((story) => [story, story, story].flatMap(shuffledRuns)),
      Number,
    ),
    "shuffled timelines with a shift": average(regulars.flat(), (story) =>
      hasShift(story, shuffled(story.steps, random)),
    ),
    regulars: changes.length,
    "regulars with a shift": regulars.flat().filter(({ stretches }) => stretches.length > 1).length,
    "regulars whose settled persona changes more than twice": changes.filter((count) => count > 2).length,
    "most changes of a settled persona": Math.max(...changes),
  };
}

export default async function series(): Promise<Row[]> {
  const answers = [];
  for (const file of seriesFiles()) answers.push(...resolveAll(await wholeExtractionsIn(file)).map(answerFor));
  const characters = answers.flatMap((answer) => answer.characters);
  const { traits, ...likeness } = scored<Likeness>("score-likeness.mjs", "crowd/characters.tsv", characters);
  return [
    ...rowsOf("likeness to a crowd's ratings", "eleven series", { ...likeness, ...traits }),
    ...rowsOf("shifts", "eleven series", changeFigures(answers.map(({ stories }) => stories))),
  ];
}
