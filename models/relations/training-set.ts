import { crc32 } from "node:zlib";
import { chunksOf } from "../../operators/lists.js";
import { seededRandom, shuffled } from "../../operators/random.js";
import type { PairSums } from "../../operators/relations/evidence/episode-pairs.js";
import { type Evidence, WEIGHT } from "../../operators/relations/evidence/features.js";
import { addSums, bigramsIn, evidenceOf, statedKinds, sumOf } from "../../operators/relations/evidence/pair-sums.js";
import { type Couple, evidenceOfCouple } from "../../operators/relations/evidence/couple.js";
import { type KindExample, targetsOf } from "../../operators/relations/kinds/examples.js";
import { lotOf } from "../../operators/relations/training/hash-sample.js";
import { type CountedWork, worksIn } from "./corpus.js";
import { FeatureCollector } from "./feature-collector.js";
import { type Label, labelledCouples, warmthOf } from "./labels.js";
import { PRIORS } from "./priors.js";

/** Where an example's evidence and its label come from, and how much it counts. */
const SOURCES = {
  script: 1,
  summary: 1,
  "script and summary": 0.5,
  series: 0.5,
  episodes: 0.4,
  "stated in the summary": 0.5,
  "stated here": 0.25,
  strangers: 0.3,
};

export interface SourcedExample extends KindExample {
  work: string;
  source: keyof typeof SOURCES;
}

/** The most runs of episodes that a couple of a series gives, by their length. */
const RUNS = [
  { length: 1, most: 8 },
  { length: 5, most: 2 },
];
const MIN_AMOUNT_OF_A_RUN = 5;
/** Of those with no labels. More of their stated ties cost time and taught nothing new. */
const SHARE_OF_SUMMARIES = 0.4;
const STRANGERS_OF_A_FILM = 2;

/** A summary's stated ties, as labels. */
function statedIn({ couples }: CountedWork): Label[] {
  return couples.flatMap(({ first, second, sums }) => {
    const kinds = statedKinds(sums);
    return kinds.length > 0 ? [{ subject: first, object: second, kinds, tone: "" }] : [];
  });
}

/** A waiter or a guard who says a few words to someone is nothing to them. */
function strangersIn({ couples, documents }: CountedWork): Couple[] {
  const walkOns = new Set(documents[0]!.parts.flatMap(({ character }) => (character.walkOn ? [character.name] : [])));
  const isStranger = ({ first, second, sums }: Couple) =>
    walkOns.has(first) !== walkOns.has(second) &&
    bigramsIn(sums) >= 4 &&
    bigramsIn(sums) < 10 &&
    Object.keys(sums.ties).length === 0;
  return couples.filter(isStranger).slice(0, STRANGERS_OF_A_FILM);
}

/** Some runs of its episodes, so that the model can read one episode, and a stretch of a series. */
function runsOf({ store }: CountedWork, couple: Couple): PairSums[] {
  const episodes = store.documentsOf(couple).map((document) => store.episodeOf(couple, document));
  const random = seededRandom(crc32(couple.key));
  return RUNS.filter(({ length }) => 2 * length <= episodes.length).flatMap(({ length, most }) => {
    const runs = chunksOf(episodes, length)
      .map(sumOf)
      .filter(({ amount }) => amount >= MIN_AMOUNT_OF_A_RUN);
    return shuffled(runs, random).slice(0, most);
  });
}

class ExampleGatherer {
  readonly examples: SourcedExample[] = [];
  readonly collector = new FeatureCollector();
  /** By film. */
  private readonly stated = new Map<string, Label[]>();
  /** By film and the label's names. */
  private readonly retold = new Map<string, PairSums>();

  constructor(
    private readonly labels: ReadonlyMap<string, Label[]>,
    private readonly filmsWithScripts: ReadonlySet<string>,
  ) {}

  addSummary(work: CountedWork): void {
    if (this.filmsWithScripts.has(work.name)) this.stated.set(work.name, statedIn(work));
    for (const [couple, label] of labelledCouples(work, this.labels.get(work.name) ?? [])) {
      this.add(work, "summary", evidenceOfCouple(couple), label);
      this.retold.set([work.name, label.subject, label.object].join(), couple.sums);
    }
    for (const couple of work.couples) {
      const kinds = statedKinds(couple.sums);
      // With its tie hidden, a couple of one sentence has next to nothing left.
      if (kinds.length > 0 && couple.sums.interactions > 2)
        this.add(work, "stated here", evidenceOfCouple(couple), { subject: "", object: "", kinds, tone: "" });
    }
  }

  addScript(work: CountedWork): void {
    const labelled = labelledCouples(work, this.labels.get(work.name) ?? []);
    for (const [couple, label] of labelled) {
      this.add(work, "script", evidenceOfCouple(couple), label);
      const retold = this.retold.get([work.name, label.subject, label.object].join());
      if (retold && crc32(couple.key) % 3 === 0)
        this.add(work, "script and summary", evidenceOf(addSums(couple.sums, retold), couple.kin), label);
    }
    for (const [couple, label] of labelledCouples(work, this.stated.get(work.name) ?? [])) {
      if (!labelled.has(couple) && couple.sums.amount >= 5)
        this.add(work, "stated in the summary", evidenceOfCouple(couple), label);
    }
    for (const couple of strangersIn(work))
      this.add(work, "strangers", evidenceOfCouple(couple), { subject: "", object: "", kinds: [], tone: "" });
  }

  addSeries(work: CountedWork): void {
    for (const [couple, label] of labelledCouples(work, this.labels.get(work.name) ?? [])) {
      this.add(work, "series", evidenceOfCouple(couple), label);
      if (label.tone === "changing") continue;
      for (const run of runsOf(work, couple)) this.add(work, "episodes", evidenceOf(run, couple.kin), label);
    }
  }

  private add({ name }: CountedWork, source: SourcedExample["source"], evidence: Evidence, label: Label): void {
    const isStated = source.startsWith("stated");
    this.collector.noteUse(name, evidence.counts);
    this.examples.push({
      work: name,
      source,
      evidence,
      hideTies: source === "stated here",
      kinds: targetsOf(label.kinds),
      warmth: isStated ? null : warmthOf(label),
      weight: SOURCES[source],
    });
  }
}

export interface TrainingFiles {
  summaries: string;
  /** Of films and of series. Only those that have labels are read. */
  scripts: string[];
}

/** `leftOut` are the films and series that the model must not have seen. */
export async function gatherExamples(files: TrainingFiles, labels: Map<string, Label[]>, leftOut: ReadonlySet<string>) {
  const gatherer = new ExampleGatherer(labels, new Set(labels.keys()));
  const { collector, examples } = gatherer;
  for (const file of [files.summaries, ...files.scripts]) {
    const works = worksIn(file, collector, (extraction) => {
      const name = extraction.series ?? extraction.document;
      collector.noteCapitals(extraction);
      return (
        !leftOut.has(name) && (labels.has(name) || (extraction.kind === "summary" && lotOf(name) < SHARE_OF_SUMMARIES))
      );
    });
    for await (const work of works) {
      if (file === files.summaries) gatherer.addSummary(work);
      else if (work.documents.length > 1) gatherer.addSeries(work);
      else gatherer.addScript(work);
    }
  }
  const ofContext = examples.flatMap(({ evidence }) => evidence.context!.map(([feature]) => feature));
  const { features, renumber } = collector.choose([WEIGHT, "fact:ties-hidden", ...PRIORS.keys(), ...ofContext]);
  for (const { evidence } of examples) evidence.counts = renumber(evidence.counts);
  return { features, examples };
}
