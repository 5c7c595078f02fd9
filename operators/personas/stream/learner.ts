import type { Assignment, RefitProgress } from "../../../schemas/records.js";
import type { Archive, ChangedScope } from "../../archive/archive.js";
import type { ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import { rollingSweep } from "../fitting/fit.js";
import type { PersonaOutputs, PersonaUpdate } from "../outputs/outputs.js";
import { estimateOf } from "../outputs/persona-estimate.js";
import type { Block } from "../sampler/blocks.js";
import { Perplexity } from "../sampler/perplexity.js";
import type { Sampler } from "../sampler/sampler.js";
import { snapshotOf } from "../sampler/snapshot.js";
import { assignmentOf, assignmentsOf, type SampledDocument, signatureOf, storeDocument } from "./sampled-document.js";

export interface ModelVersions {
  current: number;
  /** Assignments of an earlier version than this were made by a model that has since been rebuilt. */
  first: number;
}

/** Keeps the sampler's counts in step with the archive, and says what each scope's assignments should be. */
export class Learner {
  /** As extracted, whether or not the model makes use of them. */
  readonly totals = { appearances: 0, tuples: 0 };
  /** Of the appearances estimated since the model was last stored. */
  perplexity = new Perplexity();
  private readonly documents = new Map<string, SampledDocument>();
  private readonly older: Iterator<void>;

  constructor(
    readonly sampler: Sampler,
    private readonly published: PersonaOutputs["assignments"],
    private readonly versions: ModelVersions,
    readonly refit: RefitProgress,
  ) {
    this.older = rollingSweep(sampler);
  }

  blocks(): Block[] {
    return Array.from(this.documents.values(), ({ block }) => block);
  }

  /** Starts each appearance in its published persona, redraws topics from the stored tables and rebuilds the counts. */
  recover(archive: Archive): PersonaUpdate {
    const { sampler, published, refit } = this;
    const known: Block[] = [];
    for (const scope of archive.scopes()) {
      for (const document of archive.resolve(scope).documents) {
        const sampled = this.store(document);
        const personas = this.publishedPersonas(document, sampled);
        sampler.blocks.setPersonas(sampled.block, personas ?? []);
        if (personas) known.push(sampled.block);
        else refit.changedTuples += sampled.tuples;
      }
    }
    sampler.recount(known);
    const documents = [...published.groups()].filter((key) => !archive.has(key));
    for (const { tuples } of documents.flatMap((key) => published.values(key))) refit.changedTuples += tuples;
    return { type: "removed", documents };
  }

  /** New input, revisions, removals, casts and corrections all come down to this. */
  follow(scope: ChangedScope): PersonaUpdate[] {
    for (const document of scope.documents) {
      const former = this.documents.get(document.key);
      if (former?.signature === signatureOf(document)) continue;
      // The new revision goes in first, so that the words they share keep their rows.
      this.refit.changedTuples += this.store(document).tuples;
      if (former) this.release(former);
    }
    for (const key of scope.removed) {
      const former = this.documents.get(key);
      if (former) this.release(former);
      this.documents.delete(key);
    }
    return [{ type: "removed", documents: scope.removed }, this.assign(scope, false)];
  }

  resampleOlder(documents: number): void {
    for (let step = 0; step < documents; step++) this.older.next();
  }

  /** A document that is not yet counted is counted and estimated. The others keep their estimates, unless reviewed. */
  assign(scope: ResolvedScope, review: boolean): PersonaUpdate {
    const { sampler } = this;
    const assignments = scope.documents.map((document) => {
      const sampled = this.documents.get(document.key)!;
      const uncounted = !sampler.counted.has(sampled.block);
      if (uncounted) sampler.count(sampled.block);
      return (!uncounted && !review && this.standing(document)) || this.estimate(document, sampled);
    });
    return { type: "scope", scope, assignments };
  }

  /** Later assignments cite this version. */
  storeModel(): PersonaUpdate {
    const { sampler, versions } = this;
    this.perplexity = new Perplexity();
    const stored = { version: ++versions.current, firstVersion: versions.first, starter: sampler.starter };
    return { type: "model", stored: { ...stored, model: snapshotOf(sampler) } };
  }

  private store(document: ResolvedDocument): SampledDocument {
    const sampled = storeDocument(this.sampler, document);
    this.documents.set(document.key, sampled);
    this.totals.appearances += sampled.appearances;
    this.totals.tuples += sampled.tuples;
    return sampled;
  }

  private release({ block, appearances, tuples }: SampledDocument): void {
    this.sampler.remove(block);
    this.totals.appearances -= appearances;
    this.totals.tuples -= tuples;
    this.refit.changedTuples += tuples;
  }

  private estimate(document: ResolvedDocument, sampled: SampledDocument): Assignment[] {
    const estimates = this.sampler.weigh(sampled.block, (weighing) => {
      this.perplexity.add(weighing);
      return estimateOf(weighing);
    });
    return assignmentsOf(document, sampled, estimates, this.versions.current);
  }

  /** The published estimates of this very revision under today's names, if every part has one. */
  private standing(document: ResolvedDocument): Assignment[] | undefined {
    const byName = new Map(this.published.values(document.key).map((each) => [each.character, each]));
    const assignments = document.parts.flatMap((part) => {
      const former = byName.get(part.names[0]);
      const stands =
        former?.revision === document.revision &&
        former.present === part.present &&
        former.modelVersion >= this.versions.first;
      return stands ? [assignmentOf(document, part, former)] : [];
    });
    return assignments.length === document.parts.length ? assignments : undefined;
  }

  /** In the order of the block, if each was published for just as many tuples. */
  private publishedPersonas(document: ResolvedDocument, { block, bagged }: SampledDocument): number[] | undefined {
    const standing = this.standing(document);
    const tuples = this.sampler.blocks.tupleCounts(block);
    const personas = bagged.map((place, index) => {
      const assignment = standing?.[place];
      return assignment?.tuples === tuples[index] ? assignment!.persona : null;
    });
    return personas.every((persona) => persona !== null) ? personas : undefined;
  }
}
