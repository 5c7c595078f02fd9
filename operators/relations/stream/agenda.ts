import { Subject } from "rxjs";
import { InputError, messageOf } from "../../../schemas/errors.js";
import type { RelationArchetype, RelationEmbedding, RoleStatus } from "../../../schemas/records.js";
import type { Message } from "../../../schemas/topics.js";
import type { Batch } from "../../stream/batch.js";
import { measurements } from "../../metrics/measurements.js";
import { type Change, DialogueArchive } from "./archive.js";
import { Backlog } from "./backlog.js";
import { Composer } from "../pairs/pair-embedder.js";
import { total } from "../../lists.js";
import { RelationOutputs } from "./outputs.js";
import { type EndedRound, type RoundPorts, Rounds } from "../training/rounds.js";
import { describeRound, RelationStatus, ROLE, roundFigures } from "./status.js";

const MAX_RETRY_MS = 300_000;
const ATTEMPTS_AT_THE_END = 3;

export interface RelationPorts extends RoundPorts {
  /** What the role's topics held when it began. */
  published: { embeddings: RelationEmbedding[]; archetypes: RelationArchetype[]; status: RoleStatus | undefined };
  minPairBigrams: number;
  /** Names the settings in `status`. */
  details: Record<string, string>;
  /** Prepare the trainer even with nothing to learn, so that settings which cannot work are refused at once. */
  checkSettings: boolean;
  /** The input will end, and the only round comes then. */
  untilIdle: boolean;
}

/** Its messages are committed together. */
export type Task = () => Promise<Message[]> | Message[];

/** What the relations role has left to do. Its tasks must run one at a time; only training goes on beside them. */
export class Agenda {
  /** Emits when there may be a task that there was not before. */
  readonly changed = new Subject<void>();
  private readonly archive: DialogueArchive;
  private readonly backlog: Backlog;
  private readonly status: RelationStatus;
  private readonly rounds: Rounds;
  private readonly input = { caughtUp: false, ended: false, followed: false, lastAt: 0 };
  private settingsChecked: boolean;
  private round: "running" | PromiseSettledResult<EndedRound> | null = null;
  private failures = { count: 0, retryAt: 0 };

  constructor(private readonly ports: RelationPorts) {
    const { embeddings, archetypes, status } = ports.published;
    this.archive = new DialogueArchive(ports.minPairBigrams);
    this.status = new RelationStatus(status, ports.details);
    this.rounds = new Rounds(ports, status?.details.checkpoint);
    const { checkpoint } = this.rounds;
    const composer = checkpoint === null ? null : new Composer(ports.trainer, checkpoint, status!.modelVersion!);
    this.backlog = new Backlog(new RelationOutputs(embeddings, archetypes), composer);
    this.settingsChecked = !ports.checkSettings;
  }

  accept({ items, progress }: Batch<Change>): void {
    for (const change of items) this.archive.apply(change);
    if (items.length > 0) Object.assign(this.input, { followed: false, lastAt: this.ports.now() });
    this.input.caughtUp ||= progress?.caughtUp ?? false;
    this.changed.next();
  }

  endInput(): void {
    this.input.ended = true;
    this.changed.next();
  }

  /** The most urgent task, `wait` if there is none now, or `finished` if there never will be. */
  next(): Task | "wait" | "finished" {
    const { caughtUp, followed, ended } = this.input;
    if (caughtUp && !followed) return () => this.followInput();
    if (ended && (!caughtUp || this.failures.count >= ATTEMPTS_AT_THE_END)) return "finished";
    if (this.ports.now() < this.failures.retryAt) return "wait";
    const task = this.trainerTask();
    if (task) return () => this.attempt(task);
    if (!caughtUp || this.round !== null) return "wait";
    if (!this.status.isIdle) return () => this.succeeded([], "idle");
    return ended ? "finished" : "wait";
  }

  private trainerTask(): Task | undefined {
    const { round, backlog, rounds, input } = this;
    if (!this.settingsChecked) return () => this.checkSettings();
    if (!input.caughtUp) return undefined;
    if (round !== null && round !== "running") return () => this.conclude(round);
    if (backlog.hasPairs) return () => this.embedPairs();
    const isDue = input.ended
      ? rounds.hasUnseen(backlog.pairs)
      : !this.ports.untilIdle && rounds.isDue(backlog.pairs, input.lastAt);
    if (round === null && isDue) return () => this.startRound();
    return backlog.hasEpisodes ? () => backlog.embedEpisodes() : undefined;
  }

  private followInput(): Message[] {
    this.archive.regroup();
    this.input.followed = this.archive.isCurrent;
    return this.input.followed ? this.backlog.follow(this.archive.pairs()) : [];
  }

  private async checkSettings(): Promise<Message[]> {
    const backend = await this.ports.trainer.prepare();
    this.settingsChecked = true;
    return this.status.update({ backend });
  }

  private async embedPairs(): Promise<Message[]> {
    const backend = await this.ports.trainer.prepare();
    const messages = await this.backlog.embedPairs();
    return [...messages, ...this.status.update({ backend }), ...this.measure()];
  }

  private async startRound(): Promise<Message[]> {
    const backend = await this.ports.trainer.prepare();
    this.round = "running";
    void Promise.allSettled([this.rounds.run(this.backlog.pairs)]).then(([result]) => {
      this.round = result;
      this.changed.next();
    });
    return this.status.update({ backend, details: { state: "training" } });
  }

  private async conclude(result: PromiseSettledResult<EndedRound>): Promise<Message[]> {
    if (result.status === "rejected") {
      this.round = null;
      throw result.reason;
    }
    const { outcome } = result.value;
    const modelVersion = (this.status.current.modelVersion ?? 0) + 1;
    this.rounds.store(result.value);
    const composer = outcome?.promoted && new Composer(this.ports.trainer, outcome.checkpoint, modelVersion);
    const vectors = composer ? await this.backlog.promote(composer) : [];
    this.rounds.adopt(result.value);
    this.round = null;
    if (!outcome) return [];
    const details = { lastRound: describeRound(outcome), ...(composer && { checkpoint: composer.checkpoint }) };
    const figures = { ...roundFigures(outcome), ...(composer && { modelVersion }) };
    // The status comes last: its new version says that all of that version's pairs came before it.
    return this.succeeded([...vectors, ...this.measure(figures)], "embedding", {
      details,
      ...(composer && { modelVersion }),
    });
  }

  private succeeded(messages: Message[], state: string, change: Partial<RoleStatus> = {}): Message[] {
    this.failures = { count: 0, retryAt: 0 };
    return [...messages, ...this.status.update({ ...change, problem: null, details: { ...change.details, state } })];
  }

  /** A fault in the settings ends the role. Any other failure is shown in `status` and tried again later. */
  private async attempt(task: Task): Promise<Message[]> {
    try {
      return await task();
    } catch (error) {
      if (error instanceof InputError) throw error;
      const { count } = this.failures;
      this.failures = { count: count + 1, retryAt: this.ports.now() + Math.min(1000 * 2 ** count, MAX_RETRY_MS) };
      return this.status.update({ problem: messageOf(error), details: { state: "retrying" } });
    }
  }

  private measure(values: Record<string, number> = {}): Message[] {
    const { pairs } = this.backlog;
    const sizes = { pairs: pairs.length, bigrams: total(pairs, ({ count }) => count) };
    return measurements(ROLE, this.ports.now(), { ...sizes, ...values });
  }
}
