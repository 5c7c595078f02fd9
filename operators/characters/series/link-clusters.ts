import { gendersClash } from "../../lexicon/word-lists.js";
import { tally, total } from "../../lists.js";
import type { NameCluster } from "./name-cluster.js";
import { nameSpelled } from "./occurrences.js";
import { type Link, linkBetweenRivals, type Sieve, sieves } from "./sieves.js";

/** A word that more characters than this share picks out none of them, and comparing a name with each is slow. */
const mostNamesakes = 50;

/** The shares of the rarer cluster's documents that list both, and in which they answer each other. */
function overlap(one: NameCluster, other: NameCluster): { listed: number; conversing: number } {
  const areParts = (one.speaks && other.speaks) || one.member !== null || other.member !== null;
  let [listed, conversing, next] = [0, 0, 0];
  for (const { position, appearance } of one.occurrences) {
    while (next < other.occurrences.length && other.occurrences[next]!.position < position) next++;
    for (let at = next; other.occurrences[at]?.position === position; at++) {
      // Between known parts, a stray mention of one's name beside the other is no evidence.
      const isStray = areParts && appearance.speaks !== other.occurrences[at]!.appearance.speaks;
      if (at === next && !isStray) listed++;
      if (appearance.interlocutors.includes(other.occurrences[at]!.place)) conversing++;
    }
  }
  const rarer = Math.max(1, Math.min(one.documents, other.documents));
  return { listed: listed / rarer, conversing: conversing / rarer };
}

/** Whether a title of one rules out the other: Mr. Lane is not Lois. */
const titleRulesOut = (one: NameCluster, { gender }: NameCluster) =>
  2 * total(one.mainNames, ({ name, asMainName }) => (gendersClash(name.titleGender, gender) ? asMainName : 0)) >
  one.documents;

function mustStayApart(one: NameCluster, other: NameCluster, { isFirm }: Link): boolean {
  if ((one.member && other.member) || titleRulesOut(one, other) || titleRulesOut(other, one)) return true;
  const { listed, conversing } = overlap(one, other);
  return conversing > 0.25 || (!isFirm && listed > 0.5);
}

/** In how many scripts it talks with someone of each name, word by word because labels vary. */
function companyOf({ occurrences }: NameCluster): Map<string, number> {
  const labels = occurrences.flatMap(({ appearance, source }) =>
    appearance.interlocutors.map((place) => source.characters[place]!.name),
  );
  return tally(labels.flatMap((label) => nameSpelled(label).words));
}

function cosine(one: Map<string, number>, other: Map<string, number>): number {
  const dot = (some: Map<string, number>, more: Map<string, number>) =>
    total([...some], ([word, count]) => count * (more.get(word) ?? 0));
  return dot(one, other) / (Math.sqrt(dot(one, one) * dot(other, other)) || 1);
}

/** The only candidate, or the one that is at least twice as likely as any other. */
function clearChoice(cluster: NameCluster, candidates: Set<NameCluster>, sieve: Sieve): NameCluster | undefined {
  const options: Array<{ candidate: NameCluster; weight: number; isBarred: boolean }> = [];
  for (const candidate of candidates) {
    const link = sieve.link(cluster, candidate);
    if (!link) continue;
    const isBarred = mustStayApart(cluster, candidate, link);
    // That a script did not tie a mention to its likeliest bearer does not make it the next likeliest's.
    const staysRival = !cluster.speaks && candidate.speaks && !titleRulesOut(cluster, candidate);
    if (!isBarred || staysRival) options.push({ candidate, isBarred, weight: link.strength * (candidate.size + 1) });
  }
  // A large part may be either of two namesakes, and it is the one who keeps the same company.
  if (options.length > 1 && cluster.speaks && options.every(({ candidate }) => candidate.speaks)) {
    const company = companyOf(cluster);
    for (const option of options)
      option.weight = Math.sqrt(option.weight) * (0.1 + cosine(company, companyOf(option.candidate))) ** 2;
  }
  const [first, ...others] = options.sort((one, other) => other.weight - one.weight);
  if (!first || first.isBarred) return undefined;
  // Candidates that are themselves one person are no rivals.
  const rival = others.find(({ candidate }) => {
    const link = linkBetweenRivals(candidate, first.candidate);
    return !link || mustStayApart(candidate, first.candidate, link);
  });
  return rival && first.weight < 2 * rival.weight ? undefined : first.candidate;
}

function apply(sieve: Sieve, clusters: NameCluster[]): void {
  const index = new Map<string, NameCluster[]>();
  for (const cluster of clusters) {
    for (const key of sieve.keys(cluster)) {
      const bearers = index.get(key);
      if (!bearers) index.set(key, [cluster]);
      else if (bearers.at(-1) !== cluster && bearers.length <= mostNamesakes) bearers.push(cluster);
    }
  }
  for (const cluster of clusters) {
    if (cluster.mergedInto) continue;
    let candidates: Set<NameCluster> | undefined;
    for (const query of sieve.queries(cluster)) {
      for (const { root } of index.get(query) ?? []) if (root !== cluster) (candidates ??= new Set()).add(root);
    }
    const chosen = candidates && clearChoice(cluster, candidates, sieve);
    if (chosen && chosen.size >= cluster.size) chosen.absorb(cluster);
    else if (chosen) cluster.absorb(chosen);
  }
}

/** Merges the clusters that are one character, by a series of sieves, and returns those that are left. */
export function linkClusters(clusters: NameCluster[]): NameCluster[] {
  // The largest first, so that they are the ones kept where a word has too many bearers.
  let remaining = clusters.toSorted((one, other) => other.size - one.size);
  for (const sieve of sieves) {
    apply(sieve, remaining);
    remaining = remaining.filter(({ mergedInto }) => !mergedInto);
  }
  return remaining;
}
