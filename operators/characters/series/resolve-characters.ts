import { isDeepStrictEqual } from "node:util";
import type { Correction } from "../../../schemas/correction.js";
import type { Cast } from "../../../schemas/records.js";
import { CharacterTable, type Uncorrected } from "./character-table.js";
import { correctCharacters } from "./corrected-characters.js";
import { describeAsExtracted, isLoneSummary } from "./describe-character.js";
import type { SeriesCharacter } from "./series-character.js";
import type { DocumentNames } from "./document-names.js";
import type { NameCluster } from "./name-cluster.js";
import { NameIndex } from "./name-index.js";
import {
  type CharactersByName,
  type Delta,
  nameSpelled,
  type Occurrence,
  type StoryDocument,
  storyDocument,
} from "./occurrences.js";
import { SieveStage } from "./sieve-stage.js";
import { sieves } from "./sieves.js";
import { Story } from "./story.js";

export type { CharactersByName } from "./occurrences.js";
export type { SeriesCharacter } from "./series-character.js";
export { type DocumentNames, namesOf } from "./document-names.js";

/** Names are counted, linked by a series of sieves, described and corrected. Each step hands on only its changes. */
class Pipeline {
  private readonly index: NameIndex;
  private readonly stages = sieves.map((sieve) => new SieveStage(sieve));
  private readonly table: CharacterTable;
  private readonly story = new Story();
  /** Those that corrections touched last time, by key, and what they became. */
  private affectedKeys: string[] = [];
  private corrected = new Map<string, SeriesCharacter>();

  constructor(readonly cast: Cast | null) {
    this.index = new NameIndex(cast?.members ?? []);
    this.table = new CharacterTable(this.index);
  }

  update(documents: readonly DocumentNames[], corrections: readonly Correction[]): CharactersByName[] {
    const { added, removed, moved } = this.story.update(documents);
    const names = [...new Set([...added, ...removed].map(({ appearance }) => nameSpelled(appearance.name).key))];
    const wereLabels = names.map((name) => this.index.isLabel(name));
    const clusters = this.index.update({ added, removed }, moved);
    const relabelled = names.filter((name, at) => this.index.isLabel(name) !== wereLabels[at]);
    this.assignAll(this.table.update(this.link(clusters), relabelled), corrections);
    return this.story.documents.map((document) => (document.characters ??= charactersIn(document)));
  }

  private link({ added, removed }: Delta<NameCluster>): Delta<NameCluster> {
    const named = { added: added.filter((each) => !each.isWalkOn), removed: removed.filter((each) => !each.isWalkOn) };
    const linked = this.stages.reduce((delta, stage) => stage.update(delta), named);
    return {
      added: linked.added.concat(added.filter(({ isWalkOn }) => isWalkOn)),
      removed: linked.removed.concat(removed.filter(({ isWalkOn }) => isWalkOn)),
    };
  }

  private assignAll(described: Uncorrected[], corrections: readonly Correction[]): void {
    const { affected, reassignments } = correctCharacters(this.table, corrections);
    const released = this.affectedKeys.flatMap((key) => this.table.withKey(key) ?? []);
    for (const each of [...described, ...released]) {
      if (!affected.includes(each)) assign(each.cluster.occurrences, each.character);
    }
    const former = this.corrected;
    this.corrected = new Map();
    for (const { character, occurrences } of reassignments) {
      const kept =
        character && isDeepStrictEqual(former.get(character.name), character) ? former.get(character.name) : character;
      if (kept) this.corrected.set(kept.name, kept);
      assign(occurrences, kept);
    }
    this.affectedKeys = affected.map(({ character }) => character.name);
  }
}

function assign(occurrences: readonly Occurrence[], character: SeriesCharacter | undefined): void {
  for (const occurrence of occurrences) {
    if (occurrence.character === character) continue;
    occurrence.character = character;
    occurrence.document.characters = undefined;
  }
}

function charactersIn({ occurrences }: StoryDocument): CharactersByName {
  const characters = new Map<string, SeriesCharacter>();
  for (const { appearance, character } of occurrences) if (character) characters.set(appearance.name, character);
  return characters;
}

const changesWhoIsWho = ({ type }: Correction) => type === "merge" || type === "split" || type === "hide";

/**
 * Says who is who in one scope, again and again as the scope changes. The answer depends only on what `resolve` is
 * given, but the work depends on what has changed since the last call.
 */
export class CharacterResolver {
  private pipeline: Pipeline | undefined;

  /**
   * `documents` are in story order, and one that has not changed must be the same object as before. So is its answer,
   * unless any of its characters has changed.
   */
  resolve(
    documents: readonly DocumentNames[],
    cast: Cast | null,
    corrections: readonly Correction[],
  ): CharactersByName[] {
    const [first] = documents;
    // Most of a film archive is summaries that stand alone, whose names extraction has already joined.
    if (documents.length === 1 && isLoneSummary(first!) && !cast && !corrections.some(changesWhoIsWho)) {
      const { occurrences } = storyDocument(first!, 0);
      return [new Map(occurrences.map((each) => [each.appearance.name, describeAsExtracted(each)]))];
    }
    if (!this.pipeline || !isDeepStrictEqual(this.pipeline.cast, cast)) this.pipeline = new Pipeline(cast);
    return this.pipeline.update(documents, corrections);
  }
}
