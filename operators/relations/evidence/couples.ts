import { crc32 } from "node:zlib";
import { keyOf, partsOf } from "../../../schemas/keys.js";
import { type KindName, KINDS } from "../../../schemas/kinds.js";
import type { RelationEvidence } from "../../../schemas/records.js";
import { textOrder } from "../../../schemas/story-order.js";
import type { ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import { best } from "../../lists.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import type { FeatureReader, Quote } from "./couple-tally.js";
import { type Couple, coupleKeyOf, type Meeting } from "./couple.js";
import { type EpisodePair, episodePairsOf } from "./episode-pairs.js";
import { Family } from "./family.js";
import { addSums, NO_SUMS, statedKinds } from "./pair-sums.js";
import { blankScope, followCast, followCorrections, type ScopeState, standingOf } from "./scope-state.js";

export interface CoupleChanges {
  /** The keys of the couples that changed or are gone. */
  changed: string[];
  /** Of the evidence, as a number of bigrams. */
  growth: number;
}

/** Gives a couple to be changed, which is made if there is none. */
type Touch = (key: string) => Couple;

const fingerprints = new WeakMap<ResolvedDocument, number>();

/** Changes whenever counting the document again would give something else. */
function fingerprintOf(document: ResolvedDocument): number {
  if (!fingerprints.has(document)) {
    const { fingerprint, place, work, parts } = document;
    const cast = parts.map(({ character }) => `${character.gender}${character.age}`);
    fingerprints.set(document, crc32([fingerprint, place, work, ...cast].join()) | 0);
  }
  return fingerprints.get(document)!;
}

function blankCouple(key: string, isInSeries: boolean): Couple {
  const [scope, first, second] = partsOf(key) as [string, string, string];
  const unknown = { sums: NO_SUMS, meetings: [], kin: [], inferred: {}, corrected: null, corrections: [] };
  return { key, scope, isInSeries, first, second, displayNames: [first, second], ...unknown };
}

const inStoryOrder = (one: Meeting, other: Meeting) =>
  textOrder(one.place, other.place) || textOrder(one.key, other.key);

/** The evidence for couples, as sums that a document adds to and a removal takes from. */
export class Couples {
  private readonly scopes: Table<ScopeState>;
  private readonly couples: Table<Couple>;
  /** By scope and `documentKey`: the keys of the couples that it has. */
  private readonly inDocuments: Table<string[]>;
  /** By the couple's key and the `documentKey`. */
  private readonly episodes: Table<EpisodePair>;

  constructor(
    store: StateStore,
    private readonly reader: FeatureReader,
  ) {
    this.scopes = store.table("relation-scopes");
    this.couples = store.table("couples");
    this.inDocuments = store.table("couples-of-documents");
    this.episodes = store.table("episode-pairs");
  }

  get(key: string): Couple | undefined {
    return this.couples.get(key);
  }

  keys(): Iterable<string> {
    return this.couples.keys();
  }

  episodeOf(couple: Couple, { key }: Pick<Meeting, "key">): EpisodePair {
    return this.episodes.get(couple.key + key)!;
  }

  /** The passage of these meetings that speaks most for a kind. Of equals, it is the earliest. */
  quoteFor(couple: Couple, kind: KindName, meetings = couple.meetings): RelationEvidence | null {
    const index = KINDS.indexOf(kind);
    const [meeting] = best(meetings, 1, ({ quotes }) => quotes[index]!);
    if (!meeting?.quotes[index]) return null;
    const { lines, stated } = this.episodeOf(couple, meeting).quotes.find((quote) => quote.kind === kind)!;
    const spoken = ({ speaker, text }: Quote["lines"][number]) =>
      speaker === null ? text : `${couple.displayNames[speaker === couple.first ? 0 : 1]}: ${text}`;
    return { text: lines.map(spoken).join("\n"), document: meeting.document, kind: meeting.kind, stated };
  }

  /** Takes a scope as it now is, reading only the documents that changed. */
  update(resolved: ResolvedScope): CoupleChanges {
    const { scope, series, documents } = resolved;
    const state = this.scopes.get(scope) ?? blankScope();
    const changed = new Map<string, Couple>();
    const touch: Touch = (key) => {
      if (!changed.has(key))
        changed.set(
          key,
          Object.assign(this.couples.get(key) ?? blankCouple(key, series !== null), standingOf(key, state)),
        );
      return changed.get(key)!;
    };

    for (const key of [...followCast(resolved, state), ...followCorrections(resolved, state)]) touch(key);
    const growth = this.recount(resolved, state, touch);
    const family = this.followTies(scope, state, [...changed.values()], touch);
    for (const couple of changed.values()) {
      couple.kin = family.featuresOf(couple.first, couple.second);
      couple.inferred = family.kindsOf(couple.first, couple.second);
      this.keep(couple, state);
    }
    if (documents.length > 0) this.scopes.set(scope, state);
    else this.scopes.delete(scope);
    return { changed: [...changed.keys()], growth };
  }

  private recount({ scope, documents }: ResolvedScope, state: ScopeState, touch: Touch): number {
    const wanted = new Map(documents.map((document) => [document.key, fingerprintOf(document)]));
    let growth = 0;
    for (const [key, fingerprint] of state.documents) {
      if (wanted.get(key) === fingerprint) continue;
      for (const couple of this.inDocuments.get(keyOf(scope, key))!.map(touch)) {
        const pair = this.episodeOf(couple, { key });
        growth -= pair.amount;
        couple.sums = addSums(couple.sums, pair, -1);
        couple.meetings = couple.meetings.filter((meeting) => meeting.key !== key);
        this.episodes.delete(couple.key + key);
      }
      this.inDocuments.delete(keyOf(scope, key));
      state.documents.delete(key);
    }
    for (const source of documents.filter(({ key }) => !state.documents.has(key))) {
      const { key, document, kind, work, place } = source;
      const keys = episodePairsOf(source.read(), source.characters, this.reader).map((pair) => {
        const couple = touch(keyOf(scope, pair.first, pair.second));
        const quotes = KINDS.map((each) => pair.quotes.find((quote) => quote.kind === each)?.score ?? 0);
        growth += pair.amount;
        couple.sums = addSums(couple.sums, pair);
        const meeting = { key, document, kind, work, place, fingerprint: wanted.get(key)!, quotes };
        couple.meetings.splice(
          1 + couple.meetings.findLastIndex((each) => inStoryOrder(each, meeting) < 0),
          0,
          meeting,
        );
        this.episodes.set(couple.key + key, pair);
        return couple.key;
      });
      this.inDocuments.set(keyOf(scope, key), keys);
      state.documents.set(key, wanted.get(key)!);
    }
    return growth;
  }

  /** A stated tie tells on the other couples of both its characters. */
  private followTies(scope: string, state: ScopeState, changed: Couple[], touch: Touch): Family {
    const affected = new Set<string>();
    for (const couple of changed) {
      const { key, first, second } = couple;
      const kinds = (couple.corrected ?? statedKinds(couple.sums)).map((kind) => ({
        kind,
        evidence: this.quoteFor(couple, kind),
      }));
      if (JSON.stringify(kinds) === JSON.stringify(state.ties.get(key)?.kinds ?? [])) continue;
      affected.add(first).add(second);
      if (kinds.length > 0) state.ties.set(key, { first, second, kinds });
      else state.ties.delete(key);
    }
    const family = new Family([...state.ties].sort(([one], [other]) => textOrder(one, other)).map(([, tie]) => tie));
    for (const name of affected) {
      for (const partner of [...(state.members.get(name)?.partners ?? []), ...family.siblingsOf(name)]) {
        const key = coupleKeyOf(scope, name, partner);
        const known = this.couples.get(key);
        if (!known || !family.describes(known)) touch(key);
      }
    }
    return family;
  }

  private keep(couple: Couple, { members }: ScopeState): void {
    const { key, first, second, meetings, corrected, inferred } = couple;
    const exists = meetings.length > 0 || corrected !== null || "sibling" in inferred;
    members.get(first)?.partners[exists ? "add" : "delete"](second);
    members.get(second)?.partners[exists ? "add" : "delete"](first);
    if (exists) this.couples.set(key, couple);
    else this.couples.delete(key);
  }
}
