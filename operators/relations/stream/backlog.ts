import type { Message } from "../../../schemas/topics.js";
import type { Composer } from "../pairs/pair-embedder.js";
import type { RelationOutputs } from "./outputs.js";
import type { PairDialogue } from "../pairs/pairs.js";
import { pairKey } from "../training/trainer.js";

const EPISODE_VECTORS_AT_ONCE = 1000;

/** What is still to be embedded with the model in use: whole pairs first, then their single episodes. */
export class Backlog {
  pairs: PairDialogue[] = [];
  private stale: PairDialogue[] = [];
  private awaitingEpisodes: PairDialogue[] = [];
  /** The fingerprints at which pairs last had their episodes and drift brought up to date. */
  private finished = new Map<string, string>();

  constructor(
    private readonly outputs: RelationOutputs,
    private composer: Composer | null,
  ) {}

  get hasPairs(): boolean {
    return this.stale.length > 0;
  }

  get hasEpisodes(): boolean {
    return this.awaitingEpisodes.length > 0;
  }

  /** Takes the pairs as they now are, and withdraws what is gone. */
  follow(pairs: PairDialogue[]): Message[] {
    this.pairs = pairs;
    const messages = this.outputs.withdraw(pairs);
    if (!this.composer) return messages;
    this.stale = this.outputs.stalePairs(pairs, this.composer);
    for (const pair of this.stale) this.finished.delete(pairKey(pair));
    this.awaitingEpisodes = pairs.filter((pair) => this.finished.get(pairKey(pair)) !== pair.fingerprint);
    return messages;
  }

  /** Embeds every pair with a new model. If that fails, the former model is still the one in use. */
  async promote(composer: Composer): Promise<Message[]> {
    const messages = await this.outputs.refreshPairs(this.pairs, composer);
    [this.composer, this.stale, this.awaitingEpisodes, this.finished] = [composer, [], this.pairs, new Map()];
    return messages;
  }

  async embedPairs(): Promise<Message[]> {
    const messages = await this.outputs.refreshPairs(this.stale, this.composer!);
    this.stale = [];
    return messages;
  }

  /** A few at a time, so that new input never waits long. */
  async embedEpisodes(): Promise<Message[]> {
    let vectors = 0;
    const last = this.awaitingEpisodes.findIndex(
      ({ meetings }) => (vectors += meetings.length) >= EPISODE_VECTORS_AT_ONCE,
    );
    const pairs = this.awaitingEpisodes.slice(0, last < 0 ? undefined : last + 1);
    const messages = await this.outputs.refreshEpisodes(pairs, this.composer!);
    this.awaitingEpisodes = this.awaitingEpisodes.slice(pairs.length);
    for (const pair of pairs) this.finished.set(pairKey(pair), pair.fingerprint);
    return messages;
  }
}
