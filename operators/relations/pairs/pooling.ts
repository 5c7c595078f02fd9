import { INVERSE_KIND, type KindName, KINDS } from "../../../schemas/kinds.js";
import { meanTone, type Tone } from "./tones.js";

/**
 * What is added to the mean log odds of very many episodes, which is surer than any one of them.
 * `models/relations/fit-pooling.ts` fits these, on series that the model has not seen.
 */
export const POOLING = {
  peerShift: 1.08,
  /** What an episode's talk is of tells friends from colleagues better than how they talk. */
  friendAtLeisure: 0.95,
  colleagueAtLeisure: -1.31,
  rankShift: -0.85,
  /** A boss shows less in how like a boss they sound, than in its always being the same one of the two who does. */
  rankContrast: 0.66,
  rankContrastOfWhole: 0.45,
};

export type Pooling = typeof POOLING;

/** An episode's kinds are read from this many, itself the last, because one alone has too little to go on. */
export const EPISODES_POOLED = 8;

/** With this many more episodes than one, the pooling has half its effect, and their mean is half of a story's answer. */
const FOR_HALF = { pooling: 8, story: 2 };
/** Not fitted: labels leave out "colleague" wherever a closer kind holds, and a fit would leave every peer in doubt. */
const PEER_GAIN = 0.6;
/** Not fitted: the labels are of pairs that never change, and a fit would make lovers of two who as yet only flirt. */
const OTHERS = { shift: 0.9, gain: 0.5 };
/** The settings between which talk of leisure takes over. */
const LEISURE = { none: 3, all: 1 };

const PEERS: readonly KindName[] = ["friend", "colleague"];
const RANKS: readonly KindName[] = ["superior", "subordinate"];

const saturated = (episodes: number, forHalf: number) => (episodes - 1) / (episodes - 1 + forHalf);

/** How far the mean of a story's episodes counts, against what the model makes of their sums. */
export const shareOfEpisodes = (episodes: number): number => saturated(episodes, FOR_HALF.story);

const leadOverInverse = (logOdds: Float32Array, kind: KindName) =>
  logOdds[KINDS.indexOf(kind)]! - logOdds[KINDS.indexOf(INVERSE_KIND[kind])]!;

/** The log odds of each kind over some episodes. */
export function pooledLogOdds(tones: readonly Tone[], pooling = POOLING): Float32Array {
  const { logOdds, setting } = meanTone(tones);
  const leisure = Math.max(0, LEISURE.none - Math.max(LEISURE.all, setting));
  const added = (kind: KindName, mean: number) => {
    if (RANKS.includes(kind)) return pooling.rankShift + pooling.rankContrast * leadOverInverse(logOdds, kind);
    if (!PEERS.includes(kind)) return OTHERS.shift + OTHERS.gain * mean;
    const atLeisure = kind === "friend" ? pooling.friendAtLeisure : pooling.colleagueAtLeisure;
    return pooling.peerShift + PEER_GAIN * mean + atLeisure * leisure;
  };
  return logOdds.map((mean, index) => mean + saturated(tones.length, FOR_HALF.pooling) * added(KINDS[index]!, mean));
}

/**
 * The log odds of each kind in one phase of a story of so many episodes. Peers and ranks colour every episode, and are
 * read from the mean. The other kinds show in a few, which a mean would lose, and are read from the whole story's sums.
 */
export function storyLogOdds(whole: Float32Array, phase: readonly Tone[], episodes: number, pooling = POOLING) {
  const [pooled, share] = [pooledLogOdds(phase, pooling), shareOfEpisodes(episodes)];
  return whole.map((ofWhole, index) => {
    const kind = KINDS[index]!;
    if (!PEERS.includes(kind) && !RANKS.includes(kind)) return ofWhole;
    const ofRank = saturated(episodes, FOR_HALF.pooling) * pooling.rankContrastOfWhole * leadOverInverse(whole, kind);
    return (1 - share) * ofWhole + share * pooled[index]! + ofRank;
  });
}
