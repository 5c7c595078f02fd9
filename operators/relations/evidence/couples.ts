import type { KindName } from "../../../schemas/kinds.js";
import type { RelationEvidence } from "../../../schemas/records.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import type { StateStore } from "../../stream/state-store.js";
import type { FeatureReader, Quote } from "./couple-tally.js";
import type { Couple } from "./couple.js";
import type { EpisodePair } from "./episode-pairs.js";
import { bestQuoted, type MeetingRange } from "./meetings.js";
import type { CountedDocument } from "./scope-state.js";
import { type CoupleChanges, type EvidenceTables, ScopeUpdate } from "./scope-update.js";

/** The evidence for couples, as sums that a document adds to and a removal takes from. */
export class Couples {
  private readonly tables: EvidenceTables;

  constructor(
    store: StateStore,
    private readonly reader: FeatureReader,
  ) {
    this.tables = {
      scopes: store.table("relation-scopes"),
      members: store.table("relation-members"),
      couples: store.table("couples"),
      contents: store.table("couples-of-documents"),
      episodes: store.table("episode-pairs"),
    };
  }

  get(key: string): Couple | undefined {
    return this.tables.couples.get(key);
  }

  keys(): Iterable<string> {
    return this.tables.couples.keys();
  }

  /** That of each of its meetings. */
  documentsOf({ scope, meetings }: Couple): CountedDocument[] {
    const { documents } = this.tables.scopes.get(scope)!;
    return meetings.documents.map((number) => documents[number]!);
  }

  episodeOf(couple: Couple, { key }: CountedDocument): EpisodePair {
    return this.tables.episodes.get(couple.key + key)!;
  }

  /** The passage that speaks most for a kind, in some of its meetings or in all. */
  readonly quoteFor = (couple: Couple, kind: KindName, range?: MeetingRange): RelationEvidence | null => {
    const at = bestQuoted(couple.meetings, kind, range);
    if (at === undefined) return null;
    const source = this.tables.scopes.get(couple.scope)!.documents[couple.meetings.documents[at]!]!;
    const { lines, stated } = this.episodeOf(couple, source).quotes.find((quote) => quote.kind === kind)!;
    const spoken = ({ speaker, text }: Quote["lines"][number]) =>
      speaker === null ? text : `${couple.displayNames[speaker === couple.first ? 0 : 1]}: ${text}`;
    return { text: lines.map(spoken).join("\n"), document: source.document, kind: source.kind, stated };
  };

  /** Takes a scope as it now is, reading only the documents that changed. */
  update(resolved: ResolvedScope): CoupleChanges {
    return new ScopeUpdate(resolved, this.tables, this.reader, this.quoteFor).run();
  }
}
