import { gendersClash } from "../../lexicon/word-lists.js";
import { tally, total } from "../../lists.js";
import { largestFirst, type NameCluster } from "./name-cluster.js";
import { firstFrom, nameSpelled } from "./occurrences.js";
import { type Link, linkBetweenRivals } from "./sieves.js";

/** So many of a part's documents show well enough whom it is with. */
const sampledOccurrences = 50;

/** The shares of the rarer cluster's documents that list both, and in which they answer each other. */
function overlap(one: NameCluster, other: NameCluster): { listed: number; conversing: number } {
  const areParts = (one.speaks && other.speaks) || one.member !== null || other.member !== null;
  const isRarer = (one.documents - other.documents || largestFirst(other, one)) < 0;
  const [rarer, { occurrences }] = isRarer ? [one, other] : [other, one];
  const sample = rarer.occurrences.slice(0, sampledOccurrences);
  let [listed, conversing] = [0, 0];
  for (const { document, appearance } of sample) {
    const first = firstFrom(occurrences, document.position);
    for (let at = first; occurrences[at]?.document === document; at++) {
      // Between known parts, a stray mention of one's name beside the other is no evidence.
      const isStray = areParts && appearance.speaks !== occurrences[at]!.appearance.speaks;
      if (at === first && !isStray) listed++;
      if (appearance.interlocutors.includes(occurrences[at]!.place)) conversing++;
    }
  }
  return { listed: listed / (sample.length || 1), conversing: conversing / (sample.length || 1) };
}

/** Whether a title of one rules out the other: Mr. Lane is not Lois. */
const titleRulesOut = (one: NameCluster, { gender }: NameCluster) =>
  2 * total(one.mainNames, ({ name, asMainName }) => (gendersClash(name.titleGender, gender) ? asMainName : 0)) >
  one.documents;

export function mustStayApart(one: NameCluster, other: NameCluster, { isFirm }: Link): boolean {
  if ((one.member && other.member) || titleRulesOut(one, other) || titleRulesOut(other, one)) return true;
  const { listed, conversing } = overlap(one, other);
  return conversing > 0.25 || (!isFirm && listed > 0.5);
}

/** In how many scripts it talks with someone of each name, word by word because labels vary. */
function companyOf({ occurrences }: NameCluster): Map<string, number> {
  const labels = occurrences
    .slice(0, sampledOccurrences)
    .flatMap(({ appearance, source }) => appearance.interlocutors.map((place) => source.characters[place]!.name));
  return tally(labels.flatMap((label) => nameSpelled(label).words));
}

function cosine(one: Map<string, number>, other: Map<string, number>): number {
  const dot = (some: Map<string, number>, more: Map<string, number>) =>
    total([...some], ([word, count]) => count * (more.get(word) ?? 0));
  return dot(one, other) / (Math.sqrt(dot(one, one) * dot(other, other)) || 1);
}

/** The only candidate that a sieve links a cluster to, or the one that is at least twice as likely as any other. */
export function chooseLink(cluster: NameCluster, links: ReadonlyMap<NameCluster, Link>): NameCluster | undefined {
  const options: Array<{ candidate: NameCluster; weight: number; isBarred: boolean }> = [];
  for (const [candidate, link] of links) {
    const isBarred = mustStayApart(cluster, candidate, link);
    // That a script did not tie a mention to its likeliest bearer does not make it the next likeliest's.
    const staysRival = !cluster.speaks && candidate.speaks && !titleRulesOut(cluster, candidate);
    if (!isBarred || staysRival) options.push({ candidate, isBarred, weight: link.strength * (candidate.size + 1) });
  }
  // A large part may be either of two namesakes, and it is the one who keeps the same company.
  if (options.length > 1 && cluster.speaks && options.every(({ candidate }) => candidate.speaks)) {
    const company = companyOf(cluster);
    for (const option of options) {
      option.weight = Math.sqrt(option.weight) * (0.1 + cosine(company, companyOf(option.candidate))) ** 2;
    }
  }
  options.sort((one, other) => other.weight - one.weight || largestFirst(one.candidate, other.candidate));
  const [first, ...others] = options;
  if (!first || first.isBarred) return undefined;
  // Candidates that are themselves one person are no rivals.
  const rival = others.find(({ candidate }) => {
    const link = linkBetweenRivals(candidate, first.candidate);
    return !link || mustStayApart(candidate, first.candidate, link);
  });
  return rival && first.weight < 2 * rival.weight ? undefined : first.candidate;
}
