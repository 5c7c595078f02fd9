import { decodeCorrection } from "../../schemas/correction.js";
import { decodeCast } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { documentKey, ownScopeOf, workInScope } from "../../schemas/keys.js";
import type { Cast, Kind } from "../../schemas/records.js";
import { type Message, topics } from "../../schemas/topics.js";
import { memoryStore, type StateStore, type Table } from "../stream/state-store.js";
import { ChangedScopes } from "./changed-scopes.js";
import { Corrections } from "./corrections.js";
import { joinCasts, ScopeResolver } from "./resolve-scope.js";
import type { ResolvedScope } from "./resolved-scope.js";
import { SeriesInHand } from "./series-in-hand.js";
import { digestOf, type DocumentMetadata, type StoredDocument, storedDocument } from "./stored-document.js";

const KINDS: readonly Kind[] = ["script", "summary"];

interface Filed {
  stored: StoredDocument;
  scope: string;
  series: string | null;
}

export interface ChangedScope extends ResolvedScope {
  /** The keys of its documents that have left the archive. One that moved to another scope is not among them. */
  removed: string[];
}

/** The current extractions, casts and corrections, by scope. It is the one place where who is who is decided. */
export class Archive {
  readonly corrections: Corrections;
  private readonly documents: Table<Filed>;
  private readonly extractions: Table<Uint8Array>;
  /** The keys of each scope's documents. */
  private readonly members: Table<Set<string>>;
  private readonly casts: Table<Cast>;
  private readonly changed: ChangedScopes;
  private readonly resolvers = new SeriesInHand<ScopeResolver>();

  /** `warn` is told of input that is passed over. */
  constructor(
    private readonly warn: (message: string) => void = () => {},
    store: StateStore = memoryStore(),
  ) {
    this.corrections = new Corrections(store);
    this.documents = store.table("documents");
    this.extractions = store.table("extractions");
    this.members = store.table("scopes");
    this.casts = store.table("casts");
    this.changed = new ChangedScopes(
      store,
      (scope) => (workInScope(scope) === null && this.members.get(scope)?.size) || 1,
    );
  }

  get size(): number {
    return this.documents.size;
  }

  get hasChanges(): boolean {
    return this.changed.changes > 0;
  }

  get changesLeft(): number {
    return this.changed.changes;
  }

  has(key: string): boolean {
    return this.documents.has(key);
  }

  /** It may be read over many turns, and a scope may be gone by the time that it comes. */
  scopes(): Iterable<string> {
    return this.members.keys();
  }

  /** Takes a record of `extractions`, `casts` or `corrections`. */
  apply({ topic, key, value }: Message): void {
    if (key === null) return;
    if (topic === "extractions") this.applyExtraction(key, value);
    if (topic === "casts") this.applyCast(key, this.decode(`the cast of ${key}`, value, decodeCast));
    if (topic === "corrections")
      this.applyCorrection(key, this.decode(`the correction ${key}`, value, decodeCorrection));
  }

  /**
   * Has a scope taken again although nothing in it changed, because something is published for it.
   * If that came of a document which the archive turns out not to hold, the document is among its `removed`.
   */
  touch(scope: string, document?: string): void {
    this.changed.add(scope, document);
  }

  /** The scope that has waited longest since it changed. */
  takeChanged(): ChangedScope | undefined {
    if (!this.hasChanges) return undefined;
    const { scope, left } = this.changed.take();
    const resolver = this.resolvers.get(scope) ?? this.newResolver(scope);
    const resolved = this.resolveWith(resolver, scope);
    this.resolvers.keep(scope, resolver, resolved.documents.length);
    return { removed: [...new Set(left)].filter((key) => !this.documents.has(key)), ...resolved };
  }

  resolve(scope: string): ResolvedScope {
    return this.resolveWith(this.resolvers.get(scope) ?? this.newResolver(scope), scope);
  }

  private newResolver(scope: string): ScopeResolver {
    const resolver = new ScopeResolver((key) => topics.extractions.codec.decode(this.extractions.get(key)!));
    for (const key of this.members.get(scope) ?? []) resolver.add(this.documents.get(key)!.stored);
    return resolver;
  }

  private resolveWith(resolver: ScopeResolver, scope: string): ResolvedScope {
    const { documents } = resolver;
    // What was said of a work while it stood alone still holds when it is joined to others.
    const alone = documents
      .filter(({ metadata }) => metadata.series === null)
      .flatMap(({ metadata: { document } }) => KINDS.map((kind) => ownScopeOf({ kind, document })));
    const names = [...new Set([scope, ...alone.sort()])];
    const join = documents.map(({ metadata }) => this.corrections.seriesOf(metadata.document)).find(Boolean);
    return resolver.resolve({
      scope,
      series: documents[0] ? this.documents.get(documents[0].key)!.series : null,
      joined: join?.documents ?? [],
      cast: joinCasts(
        scope,
        names.flatMap((name) => this.casts.get(name) ?? []),
      ),
      corrections: names.flatMap((name) => this.corrections.ofScope(name)),
    });
  }

  /** A bad record counts as none, because after compaction a restart could not find the good one before it. */
  private decode<Value>(what: string, bytes: Uint8Array | null, read: (bytes: Uint8Array) => Value): Value | null {
    try {
      return bytes && read(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.warn(`${what} is passed over: ${error.message}`);
      return null;
    }
  }

  private applyExtraction(key: string, bytes: Uint8Array | null): void {
    const former = this.documents.get(key);
    const digest = bytes && digestOf(bytes);
    if (digest === (former?.stored.digest ?? null)) return;
    const stored = bytes && storedDocument(key, digest!, topics.extractions.codec.decode(bytes));
    if (former) this.unfile(former);
    if (stored) this.file(stored);
    // A copy, because a view would keep the whole of its fetch alive.
    if (bytes) this.extractions.set(key, new Uint8Array(bytes));
    else this.extractions.delete(key);
    this.refile((stored ?? former!.stored).metadata.document);
  }

  private applyCast(scope: string, cast: Cast | null): void {
    if (cast) this.casts.set(scope, cast);
    else this.casts.delete(scope);
    this.touchNamed(scope);
  }

  private applyCorrection(key: string, correction: ReturnType<typeof decodeCorrection> | null): void {
    const former = this.corrections.set(key, correction);
    for (const changed of [former, correction]) {
      if (changed && "scope" in changed) this.touchNamed(changed.scope);
      if (changed?.type !== "series") continue;
      for (const document of changed.documents) this.refile(document);
      this.touch(changed.series);
    }
  }

  /** A work's own scope also names the scope that the work is in now. */
  private touchNamed(scope: string): void {
    this.touch(scope);
    const work = workInScope(scope);
    if (work !== null) for (const filed of this.filedUnder(work)) this.touch(filed.scope);
  }

  private filedUnder(document: string): Filed[] {
    return KINDS.flatMap((kind) => this.documents.get(documentKey({ kind, document })) ?? []);
  }

  private homeOf({ document, kind, series: given }: DocumentMetadata): Omit<Filed, "stored"> {
    const series = this.corrections.seriesOf(document)?.series ?? given;
    if (series !== null) return { scope: series, series };
    // A script and a summary with one id are one work.
    const hasScript = this.documents.get(documentKey({ kind: "script", document }))?.stored.metadata.series === null;
    return { scope: ownScopeOf({ kind: hasScript ? "script" : kind, document }), series };
  }

  private refile(document: string): void {
    for (const filed of this.filedUnder(document)) {
      const { scope, series } = this.homeOf(filed.stored.metadata);
      if (scope === filed.scope && series === filed.series) continue;
      this.unfile(filed);
      this.file(filed.stored);
    }
  }

  private file(stored: StoredDocument): void {
    const filed = { stored, ...this.homeOf(stored.metadata) };
    this.documents.set(stored.key, filed);
    this.members.set(filed.scope, (this.members.get(filed.scope) ?? new Set<string>()).add(stored.key));
    this.resolvers.get(filed.scope)?.add(stored);
    this.touch(filed.scope);
  }

  private unfile({ scope, stored: { key } }: Filed): void {
    const others = this.members.get(scope)!;
    this.documents.delete(key);
    others.delete(key);
    if (others.size > 0) this.members.set(scope, others);
    else this.members.delete(scope);
    this.resolvers.get(scope)?.remove(key);
    this.touch(scope, key);
  }
}
