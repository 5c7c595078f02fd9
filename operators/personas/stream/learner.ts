import { decodeCast } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { documentKey, scopeOf } from "../../../schemas/keys.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { measurements } from "../../metrics/measurements.js";
import { Archive } from "./archive.js";
import { Assigner } from "./assigner.js";
import { finish, rollingSweep } from "../fitting/fit.js";
import type { PersonaModel } from "../sampler/model.js";
import { type Found, Outputs, ROLE } from "../outputs/outputs.js";
import { Perplexity } from "../sampler/perplexity.js";
import { chooseBeginning, type Wishes } from "./initial-model.js";
import { Sampler } from "../sampler/sampler.js";
import { Settling } from "./refit-scheduler.js";
import { snapshotOf } from "../sampler/snapshot.js";
import { fromChunks } from "../sampler/stored-model.js";
import type { Change, Chore } from "../update-personas.js";
import type { Extraction } from "../../../schemas/records.js";

/** How long a chore holds the thread before new documents get their turn. */
const SLICE_MS = 20;
/** A whole archive's records would be too much for one message between threads, and for one transaction. */
const MESSAGES_AT_ONCE = 20_000;

export interface LearnerSettings extends Wishes {
  seed: number;
  resample: number;
  settleBudget: number;
}

export interface LearnerPorts {
  kernel: WebAssembly.Module;
  shippedStarter: PersonaModel;
  now: () => number;
  /** Told of input that was passed over. */
  warn: (message: string) => void;
}

/** The `personas` role as a state machine: changes and spare time go in, and the messages to commit come out. */
export class Learner {
  private readonly sampler: Sampler;
  private readonly archive: Archive;
  private readonly outputs: Outputs;
  private readonly assigner: Assigner;
  private readonly settling: Settling;
  private readonly older: Iterator<void>;
  /** The scopes that changes have touched since their records were last published. */
  private readonly touched = new Set<string>();
  /** The series whose cast changed after the last commit, until recovery ends. */
  private recast: Set<string> | undefined = new Set();
  private job: { steps: Iterator<void>; worked: number } | undefined;
  private readonly resumes: boolean;
  private readonly firstVersion: number;

  constructor(
    private readonly settings: LearnerSettings,
    found: Found,
    private readonly ports: LearnerPorts,
  ) {
    const stored = fromChunks(found.chunks);
    const beginning = chooseBeginning(settings, stored, ports.shippedStarter);
    this.resumes = beginning.resume !== undefined;
    this.firstVersion = this.resumes ? stored!.firstVersion : (stored?.version ?? 0) + 1;
    for (const assignment of found.assignments) {
      // With no revision, a published assignment can only be replaced.
      if (!this.resumes || assignment.modelVersion < this.firstVersion) assignment.revision = "";
    }
    this.sampler = new Sampler(ports.kernel, { ...beginning, seed: settings.seed });
    this.archive = new Archive(this.sampler);
    this.outputs = new Outputs(beginning.shape.personas, found);
    this.assigner = new Assigner(this.archive, this.sampler, this.outputs);
    this.older = rollingSweep(this.sampler);
    if (stored) this.outputs.cite(stored);
    const details = this.resumes ? found.statuses.find(({ role }) => role === ROLE)?.details : undefined;
    const debt = { unsettled: Number(details?.unsettled ?? 0), climbedAt: Number(details?.climbedAt ?? 0) };
    this.settling = new Settling(this.sampler, debt, settings.settleBudget);
  }

  /** Nothing is published until it has caught up with the log. While there is `more`, it must be called again. */
  learn(changes: readonly Change[], caughtUp: boolean): Chore {
    const appearances = changes.reduce((sum, change) => sum + (change.replayed ? 0 : 1) * this.apply(change), 0);
    if (this.recast && !caughtUp) return { messages: [], more: false };
    const fresh = changes.filter(({ topic, replayed }) => topic === "extractions" && !replayed);
    if (this.recast) this.recover(this.recast);
    else if (this.touched.size > 0) for (let n = 0; n < fresh.length * this.settings.resample; n++) this.older.next();
    for (const scope of this.touched) {
      if (this.outputs.queued >= MESSAGES_AT_ONCE) break;
      this.assigner.refresh(scope);
      this.touched.delete(scope);
    }
    if (fresh.length > 0) {
      const oldest = fresh.reduce((time, { timestamp }) => Math.min(time, timestamp), Infinity);
      this.measure({ documents: fresh.length, appearances, latencyMs: this.ports.now() - oldest });
    }
    return { messages: this.report(), more: this.touched.size > 0 };
  }

  /** A slice of whatever is worth doing between documents. When `finishing`, the time budget does not apply. */
  work(finishing: boolean): Chore {
    if (this.recast || this.touched.size > 0) return { messages: [], more: false };
    const { now } = this.ports;
    const began = now();
    if (!this.job && this.settling.isDue(this.archive.totals.tuples, began, finishing)) {
      this.job = { steps: this.settle(() => this.review()), worked: 0 };
    }
    const { job } = this;
    while (job && this.job && now() - began < SLICE_MS) if (job.steps.next().done) this.job = undefined;
    if (job) job.worked += now() - began;
    if (job && !this.job) {
      this.settling.rest(now(), job.worked);
      const { alpha, gamma } = this.sampler.priors;
      const { modelVersion } = this.outputs;
      this.measure({
        modelVersion,
        alpha,
        gamma,
        perplexity: this.assigner.perplexity.value,
        settleSeconds: job.worked / 1000,
      });
    }
    this.outputs.publishProfiles();
    return { messages: this.report(), more: job !== undefined };
  }

  /** Returns how many appearances came in. */
  private apply({ topic, key, value, replayed }: Change): number {
    if (key === null) return 0;
    if (topic === "casts") this.applyCast(key, value, replayed);
    else return this.applyExtraction(key, value && topics.extractions.codec.decode(value));
    return 0;
  }

  private applyCast(series: string, bytes: Uint8Array | null, replayed: boolean): void {
    try {
      // A bad record counts as none, because after compaction a restart could not find the one before it.
      this.archive.casts.delete(series);
      if (bytes) this.archive.casts.set(series, decodeCast(bytes));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.ports.warn(`the cast of ${series} is passed over: ${error.message}`);
    }
    this.touched.add(series);
    if (!replayed) this.recast?.add(series);
  }

  private applyExtraction(key: string, extraction: Extraction | null): number {
    const { archive } = this;
    const former = archive.works.get(key);
    if (former && extraction && archive.holds(former, extraction)) return 0;
    // The new revision goes in first, so that the words they share keep their rows.
    const work = extraction && archive.add(extraction);
    if (former) archive.remove(former);
    for (const changed of [former, work]) {
      if (!changed) continue;
      this.touched.add(scopeOf(changed));
      if (!this.recast) this.settling.debt.unsettled += changed.tuples;
    }
    if (!work && !this.recast) this.outputs.publishAssignments(key, []);
    return work?.characters.length ?? 0;
  }

  /** Starts each appearance in its published persona, redraws topics from the stored tables and rebuilds the counts. */
  private recover(recast: Set<string>): void {
    const { archive, sampler, outputs, settling } = this;
    this.recast = undefined;
    const known = [];
    for (const [scope, works] of archive.scopes) {
      const resolution = archive.resolve(scope);
      for (const work of works) {
        if (resolution) archive.applySeries(work, resolution.get(documentKey(work))!);
        const personas = recast.has(scope) ? undefined : this.assigner.publishedPersonas(work);
        sampler.blocks.setPersonas(work.block, personas ?? []);
        if (personas) known.push(work.block);
        else settling.debt.unsettled += work.tuples;
      }
    }
    sampler.recount(known);
    for (const document of outputs.assignments.groups()) {
      if (archive.works.has(document)) continue;
      for (const { tuples } of outputs.assignments.values(document)) settling.debt.unsettled += tuples;
      outputs.publishAssignments(document, []);
    }
    for (const scope of outputs.characters.groups()) this.touched.add(scope);
    if (this.resumes) return;
    finish(this.settle(() => []));
    this.publishModel();
    // So that the first assignments never name a persona that has no profile.
    outputs.publishProfiles();
  }

  private settle(publish: () => Iterable<void>): Generator<void> {
    const blocks = () => Array.from(this.archive.works.values(), ({ block }) => block);
    return this.settling.run(this.archive.totals.tuples, blocks, publish);
  }

  private publishModel(): void {
    const { sampler, outputs, firstVersion } = this;
    const model = snapshotOf(sampler);
    outputs.publishModel({ version: outputs.modelVersion + 1, firstVersion, model, starter: sampler.starter });
  }

  /** Stores the model, then judges every document against it. */
  private *review(): Generator<void> {
    this.publishModel();
    this.assigner.perplexity = new Perplexity();
    for (const scope of Array.from(this.archive.scopes.keys())) yield this.assigner.refresh(scope, true);
  }

  private measure(values: Record<string, number>): void {
    const { republished } = this.assigner;
    this.assigner.republished = 0;
    this.outputs.send(measurements(ROLE, this.ports.now(), { ...values, republished }));
  }

  private report(): Message[] {
    const { archive, sampler } = this;
    this.outputs.publishStatus({
      ...sampler.kernel.shape,
      starter: String(sampler.starter !== undefined),
      state: this.job ? "settling" : "following",
      documents: archive.works.size,
      ...archive.totals,
      countedTuples: sampler.countedTuples,
      words: sampler.words.size,
      ...this.settling.debt,
    });
    return this.outputs.take();
  }
}
