import { crc32 } from "node:zlib";
import { type KindName, KINDS, PROBABLE } from "../../../schemas/kinds.js";
import type { Exchange, RelationEmbedding, RelationKind } from "../../../schemas/records.js";
import { best } from "../../lists.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import { archetypeOf } from "../archetypes.js";
import { type Couple, evidenceOfCouple, type Meeting } from "../evidence/couple.js";
import type { Couples } from "../evidence/couples.js";
import type { PairSums } from "../evidence/episode-pairs.js";
import { addSums, evidenceOf, NO_SUMS, statedKinds } from "../evidence/pair-sums.js";
import type { KindModel } from "../kinds/kind-model.js";
import { asCorrected, type Probabilities, probabilitiesOf, withKin, withStated } from "../kinds/probabilities.js";
import { vectorOf } from "../kinds/vector.js";
import { bothDirections, type CoupleRecord } from "./directions.js";
import { type Episode, episodesOf, windowEndingAt } from "./timeline.js";
import { type EpisodeTone, findTurns, type Turn } from "./turning-points.js";

const KINDS_LISTED = 3;
/** A kind beyond the likeliest three is listed from this probability, and any kind is quoted for. */
const NOTEWORTHY = 0.2;
const EXCHANGES_SHOWN = 3;
/** Relatives stay relatives, whatever one episode sounds like. */
const LASTING_KINDS: readonly KindName[] = ["parent", "child", "sibling", "relative"];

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

const fingerprintOf = (...parts: unknown[]) => crc32(JSON.stringify(parts)).toString(36);

const rounded = (value: number) => Math.round(value * 1000) / 1000;

/** An episode is filed under its script if it has one. */
const leadOf = ({ meetings }: Episode): Meeting => meetings.find(({ kind }) => kind === "script") ?? meetings[0]!;

/** Makes a couple's records from its evidence. */
export class PairReader {
  /** By couple, and then by the fingerprint of the model and the episode. A new episode is the only one to be scored. */
  private readonly tones: Table<Map<string, EpisodeTone>>;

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
    const { key, displayNames, corrections, corrected, isInSeries } = couple;
    const episodes = episodesOf(couple);
    const shared = fingerprintOf(
      model.version,
      model.checkpoint,
      model.kinds.name,
      displayNames,
      corrections,
      corrected,
    );
    const whole = fingerprintOf(shared, isInSeries, couple.kin, couple.inferred, episodes.map((each) => each.fingerprint)); // prettier-ignore
    if (whole === published?.whole) return { key, fingerprints: published, records: [] };

    const scores = model.kinds.score(evidenceOfCouple(couple));
    const probabilities = corrected
      ? asCorrected(corrected)
      : withStated(probabilitiesOf(scores), statedKinds(couple.sums));
    const kin = LASTING_KINDS.find((kind) => probabilities[kind] >= PROBABLE);
    const tones = isInSeries ? this.tonesOf(couple, episodes, model) : [];
    const turns = findTurns(tones, kin !== undefined)?.filter(({ to }) => !corrected || corrected.includes(to)) ?? null;
    const records = bothDirections(couple, {
      ...this.recordOf(couple, couple.sums, probabilities, couple.meetings, NOTEWORTHY),
      vector: vectorOf(probabilities, scores),
      warmth: rounded(scores.warmth),
      archetype: archetypeOf(probabilities, scores.warmth),
      exchanges: this.exchangesOf(couple),
      turningPoints: turns && turns.map((turn) => turningPointOf(turn, episodes)),
      drift: turns && rounded(Math.max(0, ...turns.map(({ size }) => size))),
      modelVersion: model.version,
      fingerprint: whole,
    });

    const fingerprints: Fingerprints = { whole, episodes: new Map() };
    tones.forEach(({ warmth }, index) => {
      const { document, kind: documentKind } = leadOf(episodes[index]!);
      const window = windowEndingAt(episodes, index);
      // An editor's word is of the pair as it now is, and so holds from its last turning point.
      const kinds = index >= (turns?.at(-1)?.at ?? 0) ? corrected : null;
      const fingerprint = fingerprintOf(shared, kin, kinds, window.map((each) => each.fingerprint)); // prettier-ignore
      fingerprints.episodes.set(document, fingerprint);
      if (fingerprint === published?.episodes.get(document)) return;
      const then = model.kinds.score(evidenceOf(this.sumsOf(couple, window)));
      const atThatPoint = kinds ? asCorrected(kinds) : withKin(probabilitiesOf(then), kin);
      const own = window.slice(-1);
      const record = this.recordOf(couple, this.sumsOf(couple, own), atThatPoint, own[0]!.meetings, PROBABLE);
      const vector = vectorOf(atThatPoint, { ...then, warmth });
      const ofEpisode = {
        document,
        documentKind,
        vector,
        warmth: rounded(warmth),
        modelVersion: model.version,
        fingerprint,
      };
      records.push(...bothDirections(couple, { ...record, ...ofEpisode }));
    });
    return { key, fingerprints, records };
  }

  private sumsOf(couple: Couple, episodes: readonly Episode[]): PairSums {
    const parts = episodes.flatMap(({ meetings }) =>
      meetings.map((meeting) => this.couples.episodeOf(couple, meeting)),
    );
    return parts.reduce((sum: PairSums, part) => addSums(sum, part), NO_SUMS);
  }

  private tonesOf(couple: Couple, episodes: readonly Episode[], { checkpoint, kinds }: ModelInUse): EpisodeTone[] {
    const known = this.tones.get(couple.key);
    const tones = episodes.map((episode): [string, EpisodeTone] => {
      const name = checkpoint.slice(-8) + episode.fingerprint;
      if (known?.has(name)) return [name, known.get(name)!];
      const sums = this.sumsOf(couple, [episode]);
      const { logOdds, warmth } = kinds.score(evidenceOf(sums));
      return [name, { amount: sums.amount, logOdds, warmth }];
    });
    this.tones.set(couple.key, new Map(tones));
    return tones.map(([, tone]) => tone);
  }

  /** A kind gets a quotation from `meetings` if it is at least as probable as `quotedFrom`. */
  private recordOf(
    couple: Couple,
    sums: PairSums,
    probabilities: Probabilities,
    meetings: Meeting[],
    quotedFrom: number,
  ) {
    const evidenceFor = (kind: KindName) => {
      const quoted = this.couples.quoteFor(couple, kind, meetings);
      return quoted?.stated || meetings !== couple.meetings ? quoted : (couple.inferred[kind] ?? quoted);
    };
    const kinds = best(KINDS, Infinity, (kind) => probabilities[kind])
      .filter((kind, rank) => rank < KINDS_LISTED || probabilities[kind] >= NOTEWORTHY)
      .map((kind): RelationKind => {
        const evidence = probabilities[kind] >= quotedFrom ? evidenceFor(kind) : null;
        return { kind, probability: rounded(probabilities[kind]), evidence };
      });
    const unset = { document: null, documentKind: null, archetype: null, drift: null, turningPoints: null };
    return {
      ...unset,
      kinds,
      bigrams: sums.bigrams,
      interactions: sums.interactions,
      exchanges: [[], []],
    } satisfies Partial<CoupleRecord>;
  }

  /** For each direction, the most telling bigram of the episodes that speak most for any kind. */
  private exchangesOf(couple: Couple): [Exchange[], Exchange[]] {
    const scripts = couple.meetings.filter(({ kind }) => kind === "script");
    const telling = best(scripts, 2 * EXCHANGES_SHOWN, ({ quotes }) => Math.max(0, ...Object.values(quotes)));
    const opening = (side: 0 | 1, subject: string, object: string) =>
      telling
        .flatMap((meeting) => {
          const { line, reply } = this.couples.episodeOf(couple, meeting).exchanges[side] ?? {};
          return line && reply
            ? [{ series: couple.scope, document: meeting.document, subject, object, line, reply }]
            : [];
        })
        .slice(0, EXCHANGES_SHOWN);
    return [opening(0, couple.first, couple.second), opening(1, couple.second, couple.first)];
  }
}

function turningPointOf({ at, from, to, warmthBefore, warmthAfter }: Turn, episodes: readonly Episode[]) {
  const { document, kind } = leadOf(episodes[at]!);
  return { document, kind, from, to, warmthBefore: rounded(warmthBefore), warmthAfter: rounded(warmthAfter) };
}
