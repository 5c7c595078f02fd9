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

const tuplesIn = ({ bags }: Bags) => total(bags, ({ tuples }) => tuples.length);
const priorityOf = (key: string) => scramble(crc32(key)) / 2 ** 32;
const favouritesOf = (leans: readonly Lean[]) => leans.map((lean) => `${lean[0]?.[0]} ${lean.length}`).join();

/** The documents that the sampler learns from: all of a small archive, and a share of a large one, chosen by key. */
export class Sample {
  private readonly bags: Table<Bags>;
  private readonly leans: Table<Lean[]>;
  private readonly state: { share: number; tuples: number };
  private readonly byKey = new Map<string, Block>();

  constructor(
    private readonly sampler: Sampler,
    store: StateStore,
    private readonly mostTuples = MOST_TUPLES,
  ) {
    this.bags = store.table("sampled bags");
    this.leans = store.table("sampled leans");
    this.state = store.singleton("sample", () => ({ share: 1, tuples: 0 }));
    for (const key of this.bags.keys()) {
      this.byKey.set(key, sampler.store(this.bags.get(key)!));
      const leans = this.leans.get(key);
      if (leans) sampler.blocks.setLeans(this.byKey.get(key)!, leans);
    }
  }

  blocks(): Block[] {
    return [...this.byKey.values()];
  }

  blockOf(key: string): Block | undefined {
    return this.byKey.get(key);
  }

  /** Stores a document if it belongs in the sample. It is not yet counted. */
  put(key: string, bags: Bags): void {
    // The new revision goes in first, so that the words they share keep their rows.
    const block = priorityOf(key) < this.state.share ? this.sampler.store(bags) : undefined;
    this.delete(key);
    if (block === undefined) return;
    this.byKey.set(key, block);
    this.bags.set(key, bags);
    this.state.tuples += tuplesIn(bags);
    while (this.state.tuples > this.mostTuples) {
      this.state.share *= THINNING;
      for (const other of this.byKey.keys()) if (priorityOf(other) >= this.state.share) this.delete(other);
    }
  }

  delete(key: string): void {
    const block = this.byKey.get(key);
    if (block === undefined) return;
    this.sampler.remove(block);
    this.state.tuples -= tuplesIn(this.bags.get(key)!);
    for (const table of [this.byKey, this.bags, this.leans]) table.delete(key);
  }

  /** Each new episode moves every lean a little, so they are replaced only when one favours another persona. */
  setLeans(key: string, leans: Lean[]): void {
    const block = this.byKey.get(key);
    const former = block === undefined ? undefined : this.leans.get(key);
    if (block === undefined || (former && favouritesOf(former) === favouritesOf(leans))) return;
    this.sampler.blocks.setLeans(block, leans);
    this.leans.set(key, leans);
  }
}
