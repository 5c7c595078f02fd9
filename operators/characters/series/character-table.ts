import { isDeepStrictEqual } from "node:util";
import { MultiMap } from "../../multi-map.js";
import { describeCluster, keyOf } from "./describe-character.js";
import type { SeriesCharacter } from "./series-character.js";
import type { NameCluster } from "./name-cluster.js";
import type { NameIndex } from "./name-index.js";
import { type Delta, inStoryOrder, nameSpelled, type Occurrence } from "./occurrences.js";

/** A character as the documents give it, before any correction. */
export interface Uncorrected {
  character: SeriesCharacter;
  cluster: NameCluster;
}

const castFirst = (one: NameCluster, other: NameCluster) =>
  Number(!one.member) - Number(!other.member) || inStoryOrder(one.occurrences[0]!, other.occurrences[0]!);

/** Gives the linked clusters their keys and names. A character that has not changed stays the same object. */
export class CharacterTable {
  private readonly byKey = new Map<string, Uncorrected>();
  private readonly byCluster = new Map<NameCluster, Uncorrected>();
  private readonly wantedKeys = new Map<NameCluster, string>();
  private readonly namesakes = new MultiMap<string, NameCluster>();
  /** By the `Name.key` of each name that they go by. */
  private readonly byName = new MultiMap<string, NameCluster>();

  constructor(private readonly index: NameIndex) {}

  withKey(key: string): Uncorrected | undefined {
    return this.byKey.get(key);
  }

  /** Those that a document lists under a name, or else those that have it as a display name or an alias. */
  called(name: string): Uncorrected[] {
    const bearers = this.byName.get(nameSpelled(name).key).map((cluster) => this.byCluster.get(cluster)!);
    const isListed = ({ cluster }: Uncorrected) =>
      cluster.occurrences.some(({ appearance }) => appearance.name === name);
    if (bearers.some(isListed)) return bearers.filter(isListed);
    return bearers.filter(({ character }) => character.displayName === name || character.aliases.includes(name));
  }

  /** `relabelled` are the keys of names that have become labels or ceased to be. Returns those described anew. */
  update({ added, removed }: Delta<NameCluster>, relabelled: readonly string[]): Uncorrected[] {
    const former = new Map<string, SeriesCharacter>();
    const keys = new Set<string>();
    const forget = (cluster: NameCluster) => {
      const { character } = this.byCluster.get(cluster) ?? {};
      if (!character) return;
      former.set(character.name, character);
      this.byKey.delete(character.name);
      this.byCluster.delete(cluster);
    };
    for (const cluster of removed.filter(hasOccurrences)) {
      const key = this.wantedKeys.get(cluster)!;
      forget(cluster);
      keys.add(key);
      this.wantedKeys.delete(cluster);
      this.namesakes.delete(key, cluster);
      for (const name of cluster.names.keys()) this.byName.delete(name, cluster);
    }
    for (const cluster of added.filter(hasOccurrences)) {
      const key = keyOf(cluster);
      keys.add(key);
      this.wantedKeys.set(cluster, key);
      this.namesakes.add(key, cluster);
      for (const name of cluster.names.keys()) this.byName.add(name, cluster);
    }
    for (const name of relabelled) for (const cluster of this.byName.get(name)) keys.add(this.wantedKeys.get(cluster)!);
    for (const key of keys) this.namesakes.get(key).forEach(forget);
    return [...keys].flatMap((key) => this.describeNamesakes(key, former));
  }

  /** The cast's or else the first keeps the key. The others add their first work to it. */
  private describeNamesakes(wanted: string, former: ReadonlyMap<string, SeriesCharacter>): Uncorrected[] {
    return this.namesakes
      .get(wanted)
      .toSorted(castFirst)
      .map((cluster, rank) => {
        const [{ source }] = cluster.occurrences as [Occurrence];
        let key = rank === 0 ? wanted : `${wanted} (${source.work})`;
        if (rank > 0 && this.byKey.has(key)) key = `${wanted} (${source.work}, ${rank})`;
        const described = describeCluster(cluster, key, (name) => this.index.isLabel(name));
        const character = isDeepStrictEqual(described, former.get(key)) ? former.get(key)! : described;
        const uncorrected = { character, cluster };
        this.byKey.set(key, uncorrected);
        this.byCluster.set(cluster, uncorrected);
        return uncorrected;
      });
  }
}

/** A member of the cast may be in no document yet. */
const hasOccurrences = ({ occurrences }: NameCluster) => occurrences.length > 0;
