import { planRound, revisionsOf } from "./training-set.js";
import { total } from "../../lists.js";
import type { PairDialogue } from "../pairs/pairs.js";
import { seededRandom } from "../../random.js";
import { type RoundOutcome, runRound } from "./round.js";
import { isRoundDue, type Schedule, unseenBigrams } from "./schedule.js";
import type { Checkpoints, History, Trainer } from "./trainer.js";

export interface RoundPorts {
  trainer: Trainer;
  checkpoints: Checkpoints;
  schedule: Schedule;
  now(): number;
}

/** A round that has ended. It has no outcome if all that was new had to be held out. */
export interface EndedRound {
  outcome: RoundOutcome | null;
  history: History;
}

/** Decides when to train and on what, and keeps the checkpoints' record of it. */
export class Rounds {
  /** The model in use. Null until there is one, and when the one that the log names is not on this machine. */
  checkpoint: string | null;
  private history: History;
  private counted?: { pairs: PairDialogue[]; history: History; bigrams: number; unseen: number };

  constructor(
    private readonly ports: RoundPorts,
    named: string | undefined,
  ) {
    const history = named === undefined ? null : ports.checkpoints.recall(named);
    this.checkpoint = history && named!;
    this.history = history ?? { learnt: new Map(), seen: new Map(), lastRoundAt: ports.now() };
  }

  hasUnseen(pairs: PairDialogue[]): boolean {
    return this.count(pairs).unseen > 0;
  }

  isDue(pairs: PairDialogue[], lastInputAt: number): boolean {
    const now = this.ports.now();
    const times = { msSinceInput: now - lastInputAt, msSinceRound: now - this.history.lastRoundAt };
    return isRoundDue({ ...this.count(pairs), ...times }, this.ports.schedule);
  }

  async run(pairs: PairDialogue[]): Promise<EndedRound> {
    const plan = planRound(pairs, this.history.learnt, seededRandom(this.history.seen.size));
    const outcome = plan && (await runRound(this.ports.trainer, this.checkpoint, plan));
    const learnt = plan && outcome?.promoted ? plan.learnt : this.history.learnt;
    return { outcome, history: { learnt, seen: revisionsOf(pairs), lastRoundAt: this.ports.now() } };
  }

  /** The former model's file stays until the next round, because the log names it until the promotion is committed. */
  store(ended: EndedRound): void {
    const checkpoint = this.checkpointAfter(ended);
    if (checkpoint !== null) this.ports.checkpoints.remember(checkpoint, ended.history);
    this.ports.checkpoints.prune([this.checkpoint, checkpoint].filter((name) => name !== null));
  }

  adopt(ended: EndedRound): void {
    [this.checkpoint, this.history] = [this.checkpointAfter(ended), ended.history];
  }

  private checkpointAfter({ outcome }: EndedRound): string | null {
    return outcome?.promoted ? outcome.checkpoint : this.checkpoint;
  }

  private count(pairs: PairDialogue[]) {
    const { history } = this;
    if (this.counted?.pairs !== pairs || this.counted.history !== history) {
      const bigrams = total(pairs, ({ count }) => count);
      this.counted = { pairs, history, bigrams, unseen: unseenBigrams(pairs, history) };
    }
    return this.counted;
  }
}
