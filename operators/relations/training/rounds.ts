import { InputError, messageOf } from "../../../schemas/errors.js";
import type { RoleStatus } from "../../../schemas/records.js";
import type { ModelInUse } from "../pairs/pair-reader.js";
import type { EncoderPorts, EndedRound, OpenModel, RelationEncoder } from "./encoder.js";
import { isRoundDue, type Schedule } from "./schedule.js";
import type { History, RoundReport } from "./trainer.js";

const MAX_RETRY_MS = 300_000;
const ATTEMPTS_AT_THE_END = 3;

export interface RoundPorts extends Pick<EncoderPorts, "store" | "trainer" | "checkpoints"> {
  /** Prepare the trainer even with nothing to learn, so that settings which cannot work are refused at once. */
  checkSettings: boolean;
  /** The input will end, and the only round comes then. */
  untilIdle: boolean;
  now(): number;
}

export interface TrainerStatus extends Pick<RoleStatus, "backend" | "problem"> {
  activity: "idle" | "training" | "retrying";
  lastRound?: string;
  passedOver?: string[];
}

function describeRound({ promoted, steps, seconds, score, formerScore }: RoundReport): string {
  const held = score === null ? "nothing held out" : `held-out score ${score.toFixed(3)}`;
  const against = formerScore === null ? "" : ` against ${formerScore.toFixed(3)}`;
  return `${promoted ? "promoted" : "not promoted"}: ${steps} steps in ${Math.ceil(seconds)} s, ${held}${against}`;
}

/** Decides when to train, and which model is in use. */
export class Rounds {
  model: ModelInUse & OpenModel;
  readonly status: TrainerStatus;
  /** Whether the model in use is not the one with which the store's records were made. */
  readonly hasAnotherModel: boolean;
  private readonly stored: { version: number; checkpoint: string; evidence: number };
  private history: History;
  private round: "running" | PromiseSettledResult<EndedRound> | null = null;
  private figures: Record<string, number> = {};
  private failures = { count: 0, retryAt: 0, givenUp: false };
  private lastInputAt = 0;
  /** Whether corrections have come since the last round, which may have failed to learn the earlier ones. */
  private mayHaveCorrections = true;
  private settingsChecked: boolean;

  constructor(
    private readonly encoder: RelationEncoder,
    private readonly schedule: Schedule,
    announced: RoleStatus,
    private readonly ports: RoundPorts,
  ) {
    const { checkpoints, store, now } = ports;
    this.stored = store.singleton("relation-model", () => ({ version: 0, checkpoint: "", evidence: 0 }));
    // The store is ahead of the log's status while a new version is being published.
    const latest = this.stored.version > (announced.modelVersion ?? 0) ? this.stored : announced;
    const version = "version" in latest ? latest.version : (latest.modelVersion ?? 0);
    const recalled = latest.checkpoint === null ? null : checkpoints.recall(latest.checkpoint);
    const isKept = recalled !== null || latest.checkpoint === checkpoints.initial;
    const checkpoint = isKept ? latest.checkpoint! : checkpoints.initial;
    this.hasAnotherModel = this.stored.checkpoint !== checkpoint || !isKept;
    this.model = this.use(isKept ? version : version + 1, checkpoint);
    this.history = recalled ?? { learnt: new Map(), evidence: 0, lastRoundAt: now() };
    this.status = { backend: announced.backend, problem: null, activity: "idle" };
    this.settingsChecked = !ports.checkSettings;
  }

  /** The archive's evidence, as a number of bigrams. */
  get evidence(): number {
    return this.stored.evidence;
  }

  get isWaiting(): boolean {
    return this.status.activity !== "idle" && !this.failures.givenUp;
  }

  noteInput(couples: readonly string[], growth: number): void {
    this.stored.evidence += growth;
    this.lastInputAt = this.ports.now();
    this.mayHaveCorrections = true;
    this.encoder.noteChanged(couples);
  }

  /** A fault in the settings ends the role. Any other failure comes again with the first round, and is shown then. */
  async checkSettings(): Promise<void> {
    if (this.settingsChecked) return;
    this.settingsChecked = true;
    const [prepared] = await Promise.allSettled([this.ports.trainer.prepare()]);
    if (prepared.status === "fulfilled") Object.assign(this.status, prepared.value);
    else if (prepared.reason instanceof InputError) throw prepared.reason;
  }

  /** Concludes the round that has ended, or starts the one that is due. */
  advance(finishing: boolean): "promoted" | undefined {
    const { round } = this;
    if (round === null && this.isDue(finishing)) this.start();
    if (round === null || round === "running") return undefined;
    this.round = null;
    return round.status === "fulfilled" ? this.conclude(round.value) : this.fail(round.reason, finishing);
  }

  /** The last round's measurements, once. */
  takeFigures(): Record<string, number> {
    const { figures } = this;
    this.figures = {};
    return figures;
  }

  private isDue(finishing: boolean): boolean {
    const { history, evidence, failures } = this;
    const now = this.ports.now();
    if (failures.count > 0) return !failures.givenUp && now >= failures.retryAt;
    if (this.ports.untilIdle && !finishing) return false;
    const corrections = this.mayHaveCorrections ? this.encoder.compareCorrections(history.learnt) : "same";
    this.mayHaveCorrections = corrections !== "same";
    const times = { msSinceInput: now - this.lastInputAt, msSinceRound: now - history.lastRoundAt };
    const unseen = Math.abs(evidence - history.evidence);
    return isRoundDue({ bigrams: evidence, unseen, corrections, ...times, finishing }, this.schedule);
  }

  private start(): void {
    [this.round, this.status.activity, this.mayHaveCorrections] = ["running", "training", false];
    this.history = { ...this.history, evidence: this.evidence };
    const run = async () => {
      const ended = await this.encoder.runRound(this.model.checkpoint, this.history.learnt);
      if (ended.report) Object.assign(this.status, await this.ports.trainer.prepare());
      return ended;
    };
    void Promise.allSettled([run()]).then(([result]) => (this.round = result));
  }

  private conclude({ checkpoint, learnt, report }: EndedRound): "promoted" | undefined {
    const { checkpoints, now } = this.ports;
    this.history = { ...this.history, learnt, lastRoundAt: now() };
    checkpoints.remember(checkpoint, this.history);
    // The former model's file stays until the next round, because the log names it until the new one is announced.
    checkpoints.prune([this.model.checkpoint, checkpoint]);
    this.failures = { count: 0, retryAt: 0, givenUp: false };
    Object.assign(this.status, { activity: "idle", problem: null }, report && { lastRound: describeRound(report) });
    if (report) {
      const { loss, seconds, score } = report;
      this.figures = { trainingLoss: loss, trainingSeconds: seconds, ...(score !== null && { heldOutScore: score }) };
    }
    if (checkpoint === this.model.checkpoint) return undefined;
    this.model = this.use(this.model.version + 1, checkpoint);
    return "promoted";
  }

  private fail(error: unknown, finishing: boolean): undefined {
    if (error instanceof InputError) throw error;
    const count = this.failures.count + 1;
    const retryAt = this.ports.now() + Math.min(500 * 2 ** count, MAX_RETRY_MS);
    this.failures = { count, retryAt, givenUp: finishing && count >= ATTEMPTS_AT_THE_END };
    Object.assign(this.status, { activity: "retrying", problem: messageOf(error) });
  }

  private use(version: number, checkpoint: string): ModelInUse & OpenModel {
    Object.assign(this.stored, { version, checkpoint });
    return { version, checkpoint, ...this.encoder.open(checkpoint) };
  }
}
