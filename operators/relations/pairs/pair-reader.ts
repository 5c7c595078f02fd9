import { crc32 } from "node:zlib";
import { type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { RelationEmbedding, TurningPoint } from "../../../schemas/records.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import { archetypeOf } from "../archetypes.js";
import { type Couple, evidenceOfCouple, knownKinds } from "../evidence/couple.js";
import { STATED } from "../evidence/count-links.js";
import type { Couples } from "../evidence/couples.js";
import type { PairSums } from "../evidence/episode-pairs.js";
import { bigramsIn, evidenceOf, firmnessOf, sumOf } from "../evidence/pair-sums.js";
import type { KindModel } from "../kinds/kind-model.js";
import { asCorrected, calibrated, probabilitiesOf, withKin, withPhases, withStated } from "../kinds/probabilities.js";
import { vectorOf } from "../kinds/vector.js";
import { exchangesOf, kindsOfEpisode, kindsOfStory, rounded } from "./citations.js";
import { bothDirections, type CoupleRecord } from "./directions.js";
import { phaseKindsOf, readStory, storyPhasesOf, type TurningPointAt, turningPointsOf } from "./story.js";
import { type Episode, episodesOf } from "./timeline.js";
import { pooledLogOdds, type Tone, toneOf } from "./tones.js";

/** Relatives stay relatives, whatever one episode sounds like. */
const LASTING_KINDS: readonly KindName[] = ["parent", "child", "sibling", "relative"];
/** An episode's kinds are read from it and from this many before it, because one alone has too little to go on. */
const EARLIER_EPISODES_READ = 7;

/** One version of the model. */
export interface ModelInUse {
  version: number;
  checkpoint: string;
  kinds: KindModel;
}

/** The fingerprints of a couple's records. */
export interface Fingerprints {
  whole: string;
  /** By document. */
  episodes: Map<string, string>;
}

/** What a couple's records should be. Those that stand as they were published are left out of `records`. */
export interface Reading {
  key: string;
  /** Null when there is nothing to report. */
  fingerprints: Fingerprints | null;
  records: RelationEmbedding[];
}

/** What an episode's record is made from. */
interface StoryPoint {
  episode: Episode;
  /** They end with the episode's own. */
  tones: Tone[];
  kin: KindName | undefined;
  phaseKinds: KindName[];
  corrected: KindName[] | null;
}

const fingerprintOf = (...parts: unknown[]) => crc32(JSON.stringify(parts)).toString(36);

const fingerprintsOf = (episodes: readonly Episode[]) => episodes.map(({ fingerprint }) => fingerprint);

function turningPointOf(
  { at, from, to, warmthBefore, warmthAfter }: TurningPointAt,
  episodes: readonly Episode[],
): TurningPoint {
  const { document, kind } = episodes[at]!.lead;
  return { document, kind, from, to, warmthBefore: rounded(warmthBefore), warmthAfter: rounded(warmthAfter) };
}

/** Makes a couple's records from its evidence. */
export class PairReader {
  /** By couple, and then by the model and the episode, so that a new episode is the only one to be scored. */
  private readonly tones: Table<Map<string, Tone>>;

  constructor(
    private readonly couples: Couples,
    store: StateStore,
  ) {
    this.tones = store.table("episode-tones");
  }

  forget(key: string): Reading {
    this.tones.delete(key);
    return { key, fingerprints: null, records: [] };
  }

  read(couple: Couple, model: ModelInUse, published?: Fingerprints): Reading {
    const { key, displayNames, corrections, corrected } = couple;
    const episodes = episodesOf(couple);
    const shared = fingerprintOf(model.version, model.checkpoint, model.kinds.name, displayNames, corrections);
    const whole = fingerprintOf(shared, corrected, couple.kin, couple.inferred, fingerprintsOf(episodes));
    if (whole === published?.whole) return { key, fingerprints: published, records: [] };

    const tones = couple.isInSeries ? this.tonesOf(couple, episodes, model) : [];
    const { record, kin, turns } = this.readWhole(couple, episodes, tones, model);
    const records = bothDirections(couple, { ...record, fingerprint: whole });
    const fingerprints: Fingerprints = { whole, episodes: new Map() };
    for (const index of tones.keys()) {
      const start = Math.max(index - EARLIER_EPISODES_READ, turns.findLast(({ at }) => at <= index)?.at ?? 0);
      // An editor's word is of the pair as it now is, and so holds from its last turning point.
      const kinds = index >= (turns.at(-1)?.at ?? 0) ? corrected : null;
      const phaseKinds = phaseKindsOf(turns, index);
      const pooled = fingerprintsOf(episodes.slice(start, index + 1));
      const fingerprint = fingerprintOf(shared, kin, phaseKinds, kinds, pooled);
      const episode = episodes[index]!;
      fingerprints.episodes.set(episode.lead.document, fingerprint);
      if (fingerprint === published?.episodes.get(episode.lead.document)) continue;
      const point = { episode, tones: tones.slice(start, index + 1), kin, phaseKinds, corrected: kinds };
      records.push(...bothDirections(couple, { ...this.readEpisode(couple, point, model), fingerprint }));
    }
    return { key, fingerprints, records };
  }

  private readWhole(couple: Couple, episodes: Episode[], tones: Tone[], model: ModelInUse) {
    const { corrected, sums } = couple;
    const scores = calibrated(model.kinds.score(evidenceOfCouple(couple)), bigramsIn(sums) > 0);
    const read = (phases: ReturnType<typeof storyPhasesOf>, phaseKinds: KindName[]) => {
      const { probabilities, warmth } = readStory(scores, tones, phases);
      return {
        probabilities: corrected
          ? asCorrected(corrected)
          : withStated(withPhases(probabilities, phaseKinds), knownKinds(couple), (kind) => firmnessOf(sums, kind)),
        warmth,
      };
    };
    const overall = read(null, []);
    const kin = LASTING_KINDS.find((kind) => overall.probabilities[kind] >= PROBABLE);
    const phases = storyPhasesOf(tones, { areKin: kin !== undefined, areWed: (sums.ties.spouse ?? 0) >= STATED });
    const turns = turningPointsOf(tones, phases ?? [], kin).filter(({ to }) => !corrected || corrected.includes(to));
    const { probabilities, warmth } = turns.length > 0 ? read(phases, phaseKindsOf(turns)) : overall;
    const record: Omit<CoupleRecord, "fingerprint"> = {
      document: null,
      documentKind: null,
      vector: vectorOf(probabilities, { ...scores, warmth }),
      kinds: kindsOfStory(this.couples, couple, probabilities),
      warmth: rounded(warmth),
      bigrams: sums.bigrams,
      interactions: sums.interactions,
      archetype: archetypeOf(probabilities, warmth),
      exchanges: exchangesOf(this.couples, couple),
      turningPoints: phases && turns.map((turn) => turningPointOf(turn, episodes)),
      drift: phases && rounded(Math.max(0, ...turns.map(({ size }) => size))),
      modelVersion: model.version,
    };
    return { record, kin, turns };
  }

  private readEpisode(
    couple: Couple,
    { episode, tones, kin, phaseKinds, corrected }: StoryPoint,
    model: ModelInUse,
  ): Omit<CoupleRecord, "fingerprint"> {
    const sums = this.sumsOf(couple, episode);
    const scores = model.kinds.score(evidenceOf(sums));
    const probabilities = corrected
      ? asCorrected(corrected)
      : withKin(withPhases(probabilitiesOf({ logOdds: pooledLogOdds(tones) }), phaseKinds), kin);
    return {
      document: episode.lead.document,
      documentKind: episode.lead.kind,
      vector: vectorOf(probabilities, scores),
      kinds: kindsOfEpisode(this.couples, couple, probabilities, episode.meetings),
      warmth: rounded(scores.warmth),
      bigrams: sums.bigrams,
      interactions: sums.interactions,
      archetype: null,
      exchanges: [[], []],
      turningPoints: null,
      drift: null,
      modelVersion: model.version,
    };
  }

  private sumsOf(couple: Couple, { meetings }: Episode): PairSums {
    return sumOf(meetings.map((meeting) => this.couples.episodeOf(couple, meeting)));
  }

  private tonesOf(couple: Couple, episodes: readonly Episode[], { kinds }: ModelInUse): Tone[] {
    const known = this.tones.get(couple.key);
    const tones = episodes.map((episode): [string, Tone] => {
      const name = kinds.name + episode.fingerprint;
      return [name, known?.get(name) ?? toneOf(kinds, this.sumsOf(couple, episode))];
    });
    this.tones.set(couple.key, new Map(tones));
    return tones.map(([, tone]) => tone);
  }
}
