import { MultiMap } from "../../multi-map.js";
import { chooseLink, mustStayApart } from "./choose-link.js";
import { largestFirst, type NameCluster } from "./name-cluster.js";
import type { Delta } from "./occurrences.js";
import { type Link, regularDocuments, type Sieve } from "./sieves.js";

/** A key that more clusters than this share picks out only the regulars among them, if they are no more. */
const mostNamesakes = 50;

const isRegular = ({ documents, member }: NameCluster) => member !== null || documents >= regularDocuments;

/** The clusters that chose one another, and what they were merged into. */
interface Component {
  inputs: NameCluster[];
  outputs: NameCluster[];
}

/**
 * Applies one sieve to a changing set of clusters. Each cluster chooses among those that share a key with it, and then
 * each connected component of choices is merged. Only what a change touches is worked out again, and the result
 * depends on nothing but the set.
 */
export class SieveStage {
  private readonly bearers = new MultiMap<string, NameCluster>();
  private readonly regularBearers = new MultiMap<string, NameCluster>();
  private readonly askers = new MultiMap<string, NameCluster>();
  /** What each cluster chose from. */
  private readonly links = new Map<NameCluster, Map<NameCluster, Link>>();
  private readonly choices = new Map<NameCluster, NameCluster>();
  private readonly choosers = new MultiMap<NameCluster, NameCluster>();
  /** A cluster that is in none passes through as it is. */
  private readonly components = new Map<NameCluster, Component>();

  constructor(private readonly sieve: Sieve) {}

  update({ added, removed }: Delta<NameCluster>): Delta<NameCluster> {
    const [arrived, gone] = [new Set(added), new Set(removed)];
    const unsettled = new Set([...added, ...removed]);
    for (const cluster of [...this.reindex(added, removed), ...removed]) {
      const former = this.choices.get(cluster);
      this.links.delete(cluster);
      const choice = gone.has(cluster) ? undefined : this.choose(cluster);
      if (choice === former) continue;
      if (former) this.choosers.delete(former, cluster);
      if (choice) this.choosers.add(choice, cluster);
      if (choice) this.choices.set(cluster, choice);
      else this.choices.delete(cluster);
      for (const each of [cluster, former, choice]) if (each) unsettled.add(each);
    }
    const [before, after] = [new Set<NameCluster>(), new Set<NameCluster>()];
    // The set grows as it is read, until it holds whole components, old and new.
    for (const cluster of unsettled) {
      const component = this.components.get(cluster);
      if (!component && !arrived.has(cluster)) before.add(cluster);
      if (component?.inputs[0] === cluster) for (const output of component.outputs) before.add(output);
      for (const each of [...(component?.inputs ?? []), ...this.neighboursOf(cluster)]) unsettled.add(each);
      this.components.delete(cluster);
    }
    for (const cluster of unsettled) {
      if (gone.has(cluster) || this.components.has(cluster)) continue;
      for (const output of this.mergeAround(cluster)) if (!before.delete(output)) after.add(output);
    }
    return { added: [...after], removed: [...before] };
  }

  /** Returns the clusters that must choose again. */
  private reindex(added: NameCluster[], removed: NameCluster[]): Set<NameCluster> {
    const choosing = new Set<NameCluster>();
    const refile = (cluster: NameCluster, change: "add" | "delete", concerns: (asker: NameCluster) => boolean) => {
      for (const key of this.sieve.keys(cluster)) {
        const before = this.bearersOf(key);
        this.bearers[change](key, cluster);
        if (isRegular(cluster)) this.regularBearers[change](key, cluster);
        const after = this.bearersOf(key);
        if (before === after && after !== "all" && (after === "none" || !isRegular(cluster))) continue;
        for (const asker of this.askers.get(key)) {
          if (before !== after || (!choosing.has(asker) && concerns(asker))) choosing.add(asker);
        }
      }
    };
    for (const cluster of removed) for (const query of this.sieve.queries(cluster)) this.askers.delete(query, cluster);
    for (const cluster of removed) refile(cluster, "delete", (asker) => this.links.get(asker)?.has(cluster) ?? false);
    for (const cluster of added) refile(cluster, "add", (asker) => this.sieve.link(asker, cluster) !== undefined);
    for (const cluster of added) {
      for (const query of this.sieve.queries(cluster)) {
        this.askers.add(query, cluster);
        choosing.add(cluster);
      }
    }
    return choosing;
  }

  /** Which of a key's bearers it picks out. */
  private bearersOf(key: string): "all" | "regulars" | "none" {
    if (this.bearers.get(key).length <= mostNamesakes) return "all";
    return this.regularBearers.get(key).length <= mostNamesakes ? "regulars" : "none";
  }

  private choose(cluster: NameCluster): NameCluster | undefined {
    let links: Map<NameCluster, Link> | undefined;
    for (const query of this.sieve.queries(cluster)) {
      const picked = this.bearersOf(query);
      if (picked === "none") continue;
      for (const bearer of (picked === "all" ? this.bearers : this.regularBearers).get(query)) {
        const link = bearer === cluster || links?.has(bearer) ? undefined : this.sieve.link(cluster, bearer);
        if (link) (links ??= new Map()).set(bearer, link);
      }
    }
    if (links) this.links.set(cluster, links);
    return links && chooseLink(cluster, links);
  }

  private neighboursOf(cluster: NameCluster): readonly NameCluster[] {
    const choice = this.choices.get(cluster);
    return choice ? [choice, ...this.choosers.get(cluster)] : this.choosers.get(cluster);
  }

  /** The largest joins its choice first, and each later link must still hold for what has been merged by then. */
  private mergeAround(start: NameCluster): NameCluster[] {
    if (this.neighboursOf(start).length === 0) return [start];
    const connected = new Set([start]);
    for (const cluster of connected) for (const neighbour of this.neighboursOf(cluster)) connected.add(neighbour);
    const inputs = [...connected].sort(largestFirst);
    const mergedInto = new Map<NameCluster, NameCluster>();
    const current = (cluster: NameCluster): NameCluster =>
      mergedInto.has(cluster) ? current(mergedInto.get(cluster)!) : cluster;
    for (const cluster of inputs) {
      const choice = this.choices.get(cluster);
      const [one, other] = [current(cluster), current(choice ?? cluster)];
      const link = one === other ? undefined : this.sieve.link(one, other);
      if (!link || mustStayApart(one, other, link)) continue;
      const merged = one.mergedWith(other);
      mergedInto.set(one, merged).set(other, merged);
    }
    const component = { inputs, outputs: [...new Set(inputs.map(current))] };
    for (const cluster of inputs) this.components.set(cluster, component);
    return component.outputs;
  }
}
