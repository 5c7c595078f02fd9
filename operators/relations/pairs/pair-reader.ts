import { crc32 } from "node:zlib";
import { type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { RelationEmbedding, TurningPoint } from "../../../schemas/records.js";
import { rounded } from "../../numbers.js";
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
import { exchangesOf, kindsOfEpisode, kindsOfStory } from "./citations.js";
import { bothDirections, type CoupleRecord } from "./directions.js";
import { phaseKindsOf, readStory, storyPhasesOf, type TurningPointAt, turningPointsOf } from "./story.js";
import { type Episode, episodesOf, fingerprintOfRun } from "./timeline.js";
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

const fingerprintOf = (...parts: unknown[]) => crc32(JSON.stringify(parts));

function turningPointOf(
  { at, from, to, warmthBefore, warmthAfter }: TurningPointAt,
  episodes: readonly Episode[],
): TurningPoint {
  const { document, kind } = episodes[at]!.lead;
  return { document, kind, from, to, warmthBefore: rounded(warmthBefore, 3), warmthAfter: rounded(warmthAfter, 3) };
}

/** Makes a couple's records from its evidence. */
export class PairReader {
  /** By couple, and then by the episode's fingerprint, so that a new episode is the only one to be scored. */
  private readonly tones: Table<{ model: string; byEpisode: Map<number, Tone> }>;

  constructor(
    private readonly couplesOf: (scope: string) => Couples,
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
    const whole = fingerprintOfRun(fingerprintOf(shared, corrected, couple.kin, couple.inferred), episodes);
    if (whole === published?.whole) return { key, fingerprints: published, records: [] };

    const tones = couple.isInSeries ? this.tonesOf(couple, episodes, model) : [];
    const { record, kin, turns } = this.readWhole(couple, episodes, tones, model);
    const records = bothDirections(couple, { fingerprint: whole, ...record });
    const fingerprints: Fingerprints = { whole, episodes: new Map() };
    [0, ...turns.map(({ at }) => at)].forEach((first, phase) => {
      // An editor's word is of the pair as it now is, and so holds from its last turning point.
      const standing = {
        kin,
        phaseKinds: phaseKindsOf(turns, first),
        corrected: phase === turns.length ? corrected : null,
      };
      const seed = fingerprintOf(shared, standing);
      for (let index = first; index < (turns[phase]?.at ?? tones.length); index++) {
        const [episode, start] = [episodes[index]!, Math.max(index - EARLIER_EPISODES_READ, first)];
        const fingerprint = fingerprintOfRun(seed, episodes, start, index + 1);
        fingerprints.episodes.set(episode.lead.document, fingerprint);
        if (fingerprint === published?.episodes.get(episode.lead.document)) continue;
        const point = { episode, tones: tones.slice(start, index + 1), ...standing };
        records.push(...bothDirections(couple, { fingerprint, ...this.readEpisode(couple, point, model) }));
      }
    });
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
      kinds: kindsOfEpisode(this.couplesOf(couple.scope), couple, probabilities, episode.meetings),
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

  private sumsOf(couple: Couple, { meetings }: Episode): PairSums {
    return sumOf(meetings.map((meeting) => this.couplesOf(couple.scope).episodeOf(couple, meeting)));
  }

  private tonesOf(couple: Couple, episodes: readonly Episode[], { kinds }: ModelInUse): Tone[] {
    const known = this.tones.get(couple.key);
    let byEpisode = known?.model === kinds.name ? known.byEpisode : new Map<number, Tone>();
    const tones = episodes.map((episode) => {
      if (!byEpisode.has(episode.fingerprint))
        byEpisode.set(episode.fingerprint, toneOf(kinds, this.sumsOf(couple, episode)));
      return byEpisode.get(episode.fingerprint)!;
    });
    if (byEpisode.size > tones.length) byEpisode = new Map(episodes.map((each, at) => [each.fingerprint, tones[at]!]));
    this.tones.set(couple.key, { model: kinds.name, byEpisode });
    return tones;
  }
}
