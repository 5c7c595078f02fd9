import { crc32 } from "node:zlib";
import { type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { RelationEmbedding, TurningPoint } from "../../../schemas/records.js";
import { rounded } from "../../numbers.js";
import type { StateStore } from "../../stream/state-store.js";
import { archetypeOf } from "../archetypes.js";
import { type Couple, evidenceOfCouple, knownKinds } from "../evidence/couple.js";
import { STATED } from "../evidence/count-links.js";
import type { Couples } from "../evidence/couples.js";
import type { PairSums } from "../evidence/episode-pairs.js";
import { bigramsIn, evidenceOf, firmnessOf, sumOf } from "../evidence/pair-sums.js";
import type { KindModel } from "../kinds/kind-model.js";
import { asCorrected, calibrated, probabilitiesOf, withKin, withKnown } from "../kinds/probabilities.js";
import { vectorOf } from "../kinds/vector.js";
import { exchangesOf, kindsOfEpisode, kindsOfStory } from "./citations.js";
import { bothDirections, type CoupleRecord } from "./directions.js";
import { EpisodeTones } from "./episode-tones.js";
import { wedlockOf } from "./marriage.js";
import { EPISODES_POOLED, pooledLogOdds } from "./pooling.js";
import { phaseKindsOf, readStory, storyPhasesOf, type TurningPointAt, turningPointsOf } from "./story.js";
import { type Episode, episodesOf, fingerprintOfRun } from "./timeline.js";
import type { Tone } from "./tones.js";

/** Relatives stay relatives, whatever one episode sounds like. */
const LASTING_KINDS: readonly KindName[] = ["parent", "child", "sibling", "relative"];

/** One version of the model. */
export interface ModelInUse {
  version: number;
  checkpoint: string;
  kinds: KindModel;
}

/** The fingerprints of a couple's published records. */
export interface Fingerprints {
  whole: number | null;
  /** By document. */
  episodes: Map<string, number>;
}

/** How a couple's records differ from those that are published. */
export interface Reading {
  key: string;
  /** False when there is nothing to say of the couple. */
  isReported: boolean;
  /** Those of the whole story come first. */
  records: RelationEmbedding[];
  /** The documents that should have no record any more. */
  withdrawn: string[];
}

/** What an episode's record is made from. */
interface StoryPoint {
  episode: Episode;
  sums: PairSums;
  /** They end with the episode's own. */
  tones: Tone[];
  kin: KindName | undefined;
  phaseKinds: KindName[];
  corrected: KindName[] | null;
}

const fingerprintOf = (...parts: unknown[]) => crc32(JSON.stringify(parts));

function turningPointOf(
  { at, from, to, warmthBefore, warmthAfter }: TurningPointAt,
  episodes: readonly Episode[],
): TurningPoint {
  const { document, kind } = episodes[at]!.lead;
  return { document, kind, from, to, warmthBefore: rounded(warmthBefore, 3), warmthAfter: rounded(warmthAfter, 3) };
}

function publishedBeside(episodes: readonly Episode[], published: Fingerprints): string[] {
  const wanted = new Set(episodes.map(({ lead }) => lead.document));
  return [...published.episodes.keys()].filter((document) => !wanted.has(document));
}

/** Makes a couple's records from its evidence. */
export class PairReader {
  private readonly tones: EpisodeTones;

  constructor(
    private readonly couplesOf: (scope: string) => Couples,
    store: StateStore,
  ) {
    this.tones = new EpisodeTones(store);
  }

  forget(key: string, published?: Fingerprints): Reading {
    this.tones.delete(key);
    return { key, isReported: false, records: [], withdrawn: [...(published?.episodes.keys() ?? [])] };
  }

  read(couple: Couple, model: ModelInUse, published?: Fingerprints): Reading {
    const { key, displayNames, corrections, corrected } = couple;
    const couples = this.couplesOf(couple.scope);
    const documents = couples.documentsOf(couple);
    const episodes = episodesOf(documents);
    const shared = fingerprintOf(model.version, model.checkpoint, model.kinds.name, displayNames, corrections);
    const whole = fingerprintOfRun(fingerprintOf(shared, corrected, couple.kin, couple.inferred), episodes);
    if (whole === published?.whole) return { key, isReported: true, records: [], withdrawn: [] };

    const sumsOf = ({ start, end }: Episode) =>
      sumOf(documents.slice(start, end).map((document) => couples.episodeOf(couple, document)));
    const tones = couple.isInSeries ? this.tones.of(key, episodes, model.kinds, sumsOf) : [];
    const { record, kin, turns, phases } = this.readWhole(couple, episodes, tones, model);
    const records = bothDirections(couple, { fingerprint: String(whole), ...record });
    let stillPublished = 0;
    [0, ...turns.map(({ at }) => at)].forEach((first, phase) => {
      // An editor's word is of the pair as it now is, and so holds from its last turning point.
      const standing = {
        kin,
        phaseKinds: phaseKindsOf(phases, turns, first),
        corrected: phase === turns.length ? corrected : null,
      };
      const seed = fingerprintOf(shared, standing);
      for (let index = first; index < (turns[phase]?.at ?? tones.length); index++) {
        const episode = episodes[index]!;
        const start = Math.max(index + 1 - EPISODES_POOLED, first);
        const fingerprint = fingerprintOfRun(seed, episodes, start, index + 1);
        const former = published?.episodes.get(episode.lead.document);
        if (former !== undefined) stillPublished++;
        if (fingerprint === former) continue;
        const point = { episode, sums: sumsOf(episode), tones: tones.slice(start, index + 1), ...standing };
        const ofEpisode = this.readEpisode(couple, point, model);
        records.push(...bothDirections(couple, { fingerprint: String(fingerprint), ...ofEpisode }));
      }
    });
    const hasOthers = published && published.episodes.size > stillPublished;
    const withdrawn = hasOthers ? publishedBeside(episodes.slice(0, tones.length), published) : [];
    return { key, isReported: true, records, withdrawn };
  }

  private readWhole(couple: Couple, episodes: Episode[], tones: Tone[], model: ModelInUse) {
    const { corrected, sums } = couple;
    const scores = calibrated(model.kinds.score(evidenceOfCouple(couple)), bigramsIn(sums) > 0);
    const read = (phases: ReturnType<typeof storyPhasesOf>, phaseKinds: KindName[]) => {
      const { probabilities, warmth } = readStory(scores, tones, phases);
      return {
        probabilities: corrected
          ? asCorrected(corrected)
          : withKnown(probabilities, phaseKinds, knownKinds(couple), (kind) => firmnessOf(sums, kind)),
        warmth,
      };
    };
    const overall = read(null, []);
    const kin = LASTING_KINDS.find((kind) => overall.probabilities[kind] >= PROBABLE);
    const phases = storyPhasesOf(tones, {
      areKin: kin !== undefined,
      areWed: (sums.ties.spouse ?? 0) >= STATED,
      wedlock: wedlockOf(couple),
    });
    const turns = turningPointsOf(tones, phases ?? [], kin).filter(({ to }) => !corrected || corrected.includes(to));
    const phaseKinds = phaseKindsOf(phases, turns);
    const { probabilities, warmth } = phaseKinds.length + turns.length > 0 ? read(phases, phaseKinds) : overall;
    const record: Omit<CoupleRecord, "fingerprint"> = {
      document: null,
      documentKind: null,
      vector: vectorOf(probabilities, { ...scores, warmth }),
      kinds: kindsOfStory(this.couplesOf(couple.scope), couple, probabilities),
      warmth: rounded(warmth, 3),
      bigrams: sums.bigrams,
      interactions: sums.interactions,
      archetype: archetypeOf(probabilities, warmth),
      exchanges: exchangesOf(this.couplesOf(couple.scope), couple),
      turningPoints: phases && turns.map((turn) => turningPointOf(turn, episodes)),
      drift: phases && rounded(Math.max(0, ...turns.map(({ size }) => size)), 3),
      modelVersion: model.version,
    };
    return { record, kin, turns, phases };
  }

  private readEpisode(
    couple: Couple,
    { episode, sums, tones, kin, phaseKinds, corrected }: StoryPoint,
    model: ModelInUse,
  ): Omit<CoupleRecord, "fingerprint"> {
    const scores = model.kinds.score(evidenceOf(sums));
    const probabilities = corrected
      ? asCorrected(corrected)
      : withKin(withKnown(probabilitiesOf({ logOdds: pooledLogOdds(tones) }), phaseKinds), kin);
    return {
      document: episode.lead.document,
      documentKind: episode.lead.kind,
      vector: vectorOf(probabilities, scores),
      kinds: kindsOfEpisode(this.couplesOf(couple.scope), couple, probabilities, episode),
      warmth: rounded(scores.warmth, 3),
      bigrams: sums.bigrams,
      interactions: sums.interactions,
      archetype: null,
      exchanges: [[], []],
      turningPoints: null,
      drift: null,
      modelVersion: model.version,
    };
  }
}
