import { decodeCorrection } from "../../schemas/correction.js";
import { decodeCast } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { documentKey, ownScopeOf, workInScope } from "../../schemas/keys.js";
import type { Cast, Kind } from "../../schemas/records.js";
import type { Message } from "../../schemas/topics.js";
import { Corrections } from "./corrections.js";
import { joinCasts, resolveScope } from "./resolve-scope.js";
import type { ResolvedScope } from "./resolved-scope.js";
import { type DocumentMetadata, StoredDocument } from "./stored-document.js";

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
  readonly corrections = new Corrections();
  private readonly documents = new Map<string, Filed>();
  private readonly byScope = new Map<string, Set<Filed>>();
  private readonly casts = new Map<string, Cast>();
  /** The scopes that have changed since they were last taken, each with the keys that left it. */
  private readonly changed = new Map<string, string[]>();

  /** `warn` is told of input that is passed over. */
  constructor(private readonly warn: (message: string) => void = () => {}) {}

  get size(): number {
    return this.documents.size;
  }

  get hasChanges(): boolean {
    return this.changed.size > 0;
  }

  has(key: string): boolean {
    return this.documents.has(key);
  }

  scopes(): string[] {
    return [...this.byScope.keys()];
  }

  /** Takes a record of `extractions`, `casts` or `corrections`. */
  apply({ topic, key, value }: Message): void {
    if (key === null) return;
    if (topic === "extractions") this.applyExtraction(key, value && new StoredDocument(key, value));
    else if (topic === "casts") this.applyCast(key, this.decode(`the cast of ${key}`, value, decodeCast));
    else this.applyCorrection(key, this.decode(`the correction ${key}`, value, decodeCorrection));
  }

  /** Has a scope taken again although nothing in it changed: to withdraw what was published for it, say. */
  touch(scope: string): void {
    if (!this.changed.has(scope)) this.changed.set(scope, []);
  }

  /** The scope that has waited longest since it changed. */
  takeChanged(): ChangedScope | undefined {
    for (const [scope, left] of this.changed) {
      this.changed.delete(scope);
      return { ...this.resolve(scope), removed: left.filter((key) => !this.documents.has(key)) };
    }
    return undefined;
  }

  resolve(scope: string): ResolvedScope {
    const filed = [...(this.byScope.get(scope) ?? [])];
    const documents = filed.map(({ stored }) => stored);
    // What was said of a work while it stood alone still holds when it is joined to others.
    const alone = documents.flatMap(({ metadata: { document, series } }) =>
      series === null ? KINDS.map((kind) => ownScopeOf({ kind, document })) : [],
    );
    const names = [...new Set([scope, ...alone.sort()])];
    const join = documents.map(({ metadata }) => this.corrections.seriesOf(metadata.document)).find(Boolean);
    return resolveScope({
      scope,
      series: filed[0]?.series ?? null,
      documents,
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

  private applyExtraction(key: string, stored: StoredDocument | null): void {
    const former = this.documents.get(key);
    if (former?.stored.digest === stored?.digest) return;
    if (former) this.unfile(former);
    if (stored) this.file(stored);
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
    this.byScope.set(filed.scope, (this.byScope.get(filed.scope) ?? new Set<Filed>()).add(filed));
    this.touch(filed.scope);
  }

  private unfile(filed: Filed): void {
    const { scope, stored } = filed;
    const others = this.byScope.get(scope)!;
    this.documents.delete(stored.key);
    others.delete(filed);
    if (others.size === 0) this.byScope.delete(scope);
    this.touch(scope);
    this.changed.get(scope)!.push(stored.key);
  }
}
