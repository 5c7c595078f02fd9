import { crc32 } from "node:zlib";
import { total } from "../../lists.js";
import { scramble } from "../../random.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import type { Bags } from "../sampler/bags.js";
import type { Block, Lean } from "../sampler/blocks.js";
import type { Sampler } from "../sampler/sampler.js";

/** About 35,000 plots. More would teach the topics little, and would cost memory and start-up time. */
const MOST_TUPLES = 2_000_000;
/** The share of the documents that stay when it is full. */
const THINNING = 0.8;
const DOCUMENTS_PER_PAUSE = 256;

const tuplesIn = ({ bags }: Bags) => total(bags, ({ tuples }) => tuples.length);
const priorityOf = (key: string) => scramble(crc32(key)) / 2 ** 32;
const favouritesOf = (leans: readonly Lean[]) => leans.map((lean) => `${lean[0]?.[0]} ${lean.length}`).join();

/** The documents that the sampler learns from: all of a small archive, and a share of a large one, chosen by key. */
export class Sample {
  /** Until it is, the tables that the sampler began with stand in for its counts. */
  isCounted = false;
  private readonly bags: Table<Bags>;
  private readonly leans: Table<Lean[]>;
  private readonly state: { share: number; tuples: number };
  /** Those that are in the sampler's memory. */
  private readonly byKey = new Map<string, Block>();

  constructor(
    private readonly sampler: Sampler,
    store: StateStore,
    private readonly mostTuples = MOST_TUPLES,
  ) {
    this.bags = store.table("sampled bags");
    this.leans = store.table("sampled leans");
    this.state = store.singleton("sample", () => ({ share: 1, tuples: 0 }));
  }

  get tuples(): number {
    return this.state.tuples;
  }

  blocks(): Block[] {
    return [...this.byKey.values()];
  }

  has(key: string): boolean {
    return this.byKey.has(key) || (this.admits(key) && this.bags.has(key));
  }

  blockOf(key: string): Block | undefined {
    return this.byKey.get(key) ?? (this.has(key) ? this.load(key) : undefined);
  }

  /** Brings every document into the sampler and counts them, pausing often: answers need not wait for it. */
  *recount(): Generator<void> {
    let drawn = 0;
    for (const key of this.bags.keys()) {
      this.sampler.draw(this.blockOf(key)!);
      if (++drawn % DOCUMENTS_PER_PAUSE === 0) yield;
    }
    this.sampler.countOnly(this.blocks());
    this.isCounted = true;
  }

  /** Stores a document if it belongs in the sample. It is not yet counted. */
  put(key: string, bags: Bags): void {
    // The new revision goes in first, so that the words they share keep their rows.
    const block = this.admits(key) ? this.sampler.store(bags) : undefined;
    this.delete(key);
    if (block === undefined) return;
    this.byKey.set(key, block);
    this.bags.set(key, bags);
    this.state.tuples += tuplesIn(bags);
    while (this.state.tuples > this.mostTuples) {
      this.state.share *= THINNING;
      for (const other of this.bags.keys()) if (!this.admits(other)) this.delete(other);
    }
  }

  /** For a document that was `put`, once it has been weighed. */
  count(key: string): void {
    const block = this.byKey.get(key);
    if (block === undefined || this.sampler.counted.has(block)) return;
    if (this.isCounted) this.sampler.count(block);
    else this.sampler.draw(block);
  }

  delete(key: string): void {
    const [bags, block] = [this.bags.get(key), this.byKey.get(key)];
    if (!bags) return;
    if (block !== undefined) this.sampler.remove(block);
    this.state.tuples -= tuplesIn(bags);
    for (const table of [this.byKey, this.bags, this.leans]) table.delete(key);
  }

  /** Each new episode moves every lean a little, so they are replaced only when one favours another persona. */
  setLeans(key: string, leans: Lean[]): void {
    const former = this.leans.get(key);
    if (former && favouritesOf(former) === favouritesOf(leans)) return;
    this.sampler.blocks.setLeans(this.blockOf(key)!, leans);
    this.leans.set(key, leans);
  }

  private admits(key: string): boolean {
    return priorityOf(key) < this.state.share;
  }

  private load(key: string): Block {
    const [block, leans] = [this.sampler.store(this.bags.get(key)!), this.leans.get(key)];
    if (leans) this.sampler.blocks.setLeans(block, leans);
    this.byKey.set(key, block);
    return block;
  }
}
