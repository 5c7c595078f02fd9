import { isDeepStrictEqual } from "node:util";
import { keyOf, partsOf } from "../../../schemas/keys.js";
import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import type { RelationEvidence } from "../../../schemas/records.js";
import { inStoryOrder, type ResolvedScope } from "../../archive/resolved-scope.js";
import type { Table } from "../../stream/state-store.js";
import type { FeatureReader } from "./couple-tally.js";
import { type Couple, coupleKeyOf } from "./couple.js";
import { type EpisodePair, episodePairsOf } from "./episode-pairs.js";
import { Family, type Tie } from "./family.js";
import { insertMeeting, removeMeeting } from "./meetings.js";
import { type Member, Members } from "./members.js";
import { addSums, NO_SUMS, statedKinds } from "./pair-sums.js";
import { blankScope, type DocumentChanges, followCorrections, followDocuments } from "./scope-state.js";
import type { ScopeState } from "./scope-state.js";

export interface EvidenceTables {
  scopes: Table<ScopeState>;
  /** By scope and the character's key. */
  members: Table<Member>;
  couples: Table<Couple>;
  /** By scope and `documentKey`: the keys of the characters and of the couples that it has. */
  contents: Table<{ characters: string[]; couples: string[] }>;
  /** By the couple's key and the `documentKey`. */
  episodes: Table<EpisodePair>;
}

export interface CoupleChanges {
  /** The keys of the couples that changed or are gone. Those of the latest episode come first, since they are the news. */
  changed: string[];
  /** Of the evidence, as a number of bigrams. */
  growth: number;
}

function blankCouple(key: string, isInSeries: boolean): Couple {
  const [scope, first, second] = partsOf(key) as [string, string, string];
  const meetings = { documents: [], quoteScores: [] };
  const unknown = { sums: NO_SUMS, meetings, kin: [], inferred: {}, corrected: null, corrections: [] };
  return { key, scope, isInSeries, first, second, displayNames: [first, second], ...unknown };
}

/** Traces one change of a scope to the characters and the couples that it bears on, and reads no others. */
export class ScopeUpdate {
  private readonly scope: string;
  private readonly state: ScopeState;
  private readonly members: Members;
  private readonly family: Family;
  private readonly changed = new Map<string, Couple>();
  private growth = 0;

  constructor(
    private readonly resolved: ResolvedScope,
    private readonly tables: EvidenceTables,
    private readonly reader: FeatureReader,
    private readonly quoteFor: (couple: Couple, kind: KindName) => RelationEvidence | null,
  ) {
    this.scope = resolved.scope;
    this.state = tables.scopes.get(this.scope) ?? blankScope();
    this.members = new Members(tables.members, this.scope);
    this.family = new Family(this.members);
  }

  run(): CoupleChanges {
    const { resolved, scope, state, members, tables } = this;
    const changes = followDocuments(resolved, state);
    tables.scopes.set(scope, state);
    const renamed = this.followCast(changes);
    for (const key of [...renamed, ...followCorrections(resolved, state, members)]) this.touch(key);
    for (const document of changes.left.toReversed()) this.uncount(document);
    const counted = changes.arrived.map((document) => this.count(document));
    this.followTies();
    for (const couple of this.changed.values()) this.keep(couple);
    members.save();
    if (resolved.documents.length === 0) tables.scopes.delete(scope);
    return { changed: [...new Set([...(counted.at(-1) ?? []), ...this.changed.keys()])], growth: this.growth };
  }

  /** Gives a couple to be changed, which is made if there is none. */
  private touch(key: string): Couple {
    if (this.changed.has(key)) return this.changed.get(key)!;
    const couple = this.tables.couples.get(key) ?? blankCouple(key, this.resolved.series !== null);
    const [first, second] = [this.members.get(couple.first), this.members.get(couple.second)];
    couple.displayNames = [first.displayName, second.displayName];
    couple.corrected = this.state.corrected.get(key) ?? null;
    const corrections = [...first.corrections, ...second.corrections, ...(couple.corrected ? ["relationship"] : [])];
    couple.corrections = [...new Set(corrections)].sort();
    this.changed.set(key, couple);
    return couple;
  }

  /** Gives the keys of the couples whose names have changed. */
  private followCast({ left, arrived, renamed }: DocumentChanges): string[] {
    const { scope, members, tables } = this;
    const sources = arrived.map(({ source }) => source);
    for (const { key } of left)
      for (const name of tables.contents.get(keyOf(scope, key))!.characters) members.countDocument(name, -1);
    for (const { parts } of sources) for (const { character } of parts) members.countDocument(character.name, 1);
    return [...sources, ...renamed].flatMap(({ parts }) =>
      parts.flatMap(({ character }) =>
        Array.from(members.rename(character), (partner) => coupleKeyOf(scope, character.name, partner)),
      ),
    );
  }

  private uncount({ number, key }: DocumentChanges["left"][number]): void {
    const { contents, episodes } = this.tables;
    for (const coupleKey of contents.get(keyOf(this.scope, key))!.couples) {
      const [couple, pair] = [this.touch(coupleKey), episodes.get(coupleKey + key)!];
      this.growth -= pair.amount;
      couple.sums = addSums(couple.sums, pair, -1);
      removeMeeting(couple.meetings, number);
      episodes.delete(coupleKey + key);
    }
    contents.delete(keyOf(this.scope, key));
  }

  /** Gives the keys of its couples. */
  private count({ number, source }: DocumentChanges["arrived"][number]): string[] {
    const { scope, state, tables } = this;
    const couples = episodePairsOf(source.read(), source.characters, this.reader).map((pair) => {
      const couple = this.touch(keyOf(scope, pair.first, pair.second));
      const before = couple.meetings.documents.findLastIndex(
        (each) => inStoryOrder(state.documents[each]!, source) < 0,
      );
      this.growth += pair.amount;
      couple.sums = addSums(couple.sums, pair);
      insertMeeting(couple.meetings, before + 1, number, pair.quotes);
      tables.episodes.set(couple.key + source.key, pair);
      return couple.key;
    });
    const characters = source.parts.map(({ character }) => character.name);
    tables.contents.set(keyOf(scope, source.key), { characters, couples });
    return couples;
  }

  /** A stated tie tells on other couples, and two siblings are a couple even if they never meet. */
  private followTies(): void {
    const { members, family } = this;
    const former = new Map<string, readonly Tie[]>();
    for (const couple of this.changed.values()) {
      const { first, second, corrected, sums } = couple;
      const ties = (corrected ?? statedKinds(sums)).map((kind) => ({
        kind,
        to: second,
        evidence: this.quoteFor(couple, kind),
      }));
      const known = members.get(first).ties.filter(({ to }) => to === second);
      if (isDeepStrictEqual(ties, known)) continue;
      for (const name of [first, second]) if (!former.has(name)) former.set(name, members.get(name).ties);
      const inverses = ties.map(({ kind, evidence }) => ({ kind: INVERSE_KIND[kind], to: first, evidence }));
      members.setTies(first, second, ties);
      members.setTies(second, first, inverses);
    }
    const seen = new Set(this.changed.keys());
    for (const pair of family.pairsAffectedSince(former)) {
      const [first, second] = pair.sort();
      const key = keyOf(this.scope, first, second);
      if (first === second || seen.has(key)) continue;
      seen.add(key);
      const known = this.tables.couples.get(key);
      if (known ? !family.describes(known) : "sibling" in family.kindsOf(first, second)) this.touch(key);
    }
  }

  private keep(couple: Couple): void {
    const { key, first, second, meetings, corrected } = couple;
    couple.kin = this.family.featuresOf(first, second);
    couple.inferred = this.family.kindsOf(first, second);
    const exists = meetings.documents.length > 0 || corrected !== null || "sibling" in couple.inferred;
    this.members.setPartner(first, second, exists);
    this.members.setPartner(second, first, exists);
    if (exists) this.tables.couples.set(key, couple);
    else this.tables.couples.delete(key);
  }
}
