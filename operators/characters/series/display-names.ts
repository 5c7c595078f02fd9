import { titles } from "../../lexicon/titles.js";
import { gendersClash } from "../../lexicon/word-lists.js";
import { displayCase } from "../names/capitals.js";
import { isDescription } from "../names/labels.js";
import { isMistyping, namesClash, resemble, withoutTitles } from "../names/name.js";
import { type AttestedName, expands, type NameCluster } from "./name-cluster.js";

/** Whether the series has a speaker whose name has this key. */
export type LabelTest = (key: string) => boolean;

const mostAliases = 12;

const mostUsedFirst = (one: AttestedName, other: AttestedName) =>
  other.documents - one.documents || other.name.titles.length - one.name.titles.length;

/** A script gives a speaker the name of a relative who is not in it. */
const isAnothersLabel = ({ name, asMainName, isStated }: AttestedName, isLabel: LabelTest) =>
  asMainName === 0 && !isStated && isLabel(name.key);

/** The cast's name, or the full name that the documents bear out, or else the commonest form of its own name. */
export function displayNameOf(cluster: NameCluster, isLabel: LabelTest): string {
  if (cluster.listing) return displayCase(cluster.listing.name);
  const [full] = cluster.fullNames;
  if (full && !isAnothersLabel(full, isLabel)) return displayCase(withoutTitles(full.name, full.spelling!));
  const { name: main } = cluster.mainNames.toSorted(mostUsedFirst)[0]!;
  const forms = [...cluster.names.values()].filter(
    ({ name }) => name.whole === main.whole && fitsCluster(name, cluster) && !namesClash(name, main),
  );
  return displayCase((forms.sort(mostUsedFirst)[0] ?? cluster.names.get(main.key)!).spelling!);
}

const fitsCluster = (name: AttestedName["name"], { gender }: NameCluster) => !gendersClash(name.titleGender, gender);

/** Whether an alias is more than one document's mistake or joke. */
function isCredible(alias: AttestedName, cluster: NameCluster, mainNames: AttestedName[]): boolean {
  const { name, documents } = alias;
  if (alias.isStated) return true;
  if (/[<>{}[\]|]|\p{Lu}-\p{Lu}-/u.test(alias.spelling!)) return false;
  const spelled = name.whole;
  const isSlipFor = (usual: AttestedName) => usual.documents > 4 * documents && isMistyping(spelled, usual.name.whole);
  if (mainNames.some(isSlipFor) || cluster.ownTitles.has(spelled) || titles.has(spelled)) return false;
  if (alias.asMainName > 0) return true;
  if (isDescription(name) || !fitsCluster(name, cluster)) return false;
  const { fullNames, leastSupport } = cluster;
  const isOutdone = (other: AttestedName) =>
    other.name.whole === name.whole && other.name.titles.length > 0 && other.documents > 5 * documents;
  // A rank that a regular is seldom given is more often a relative's.
  if (name.titles.length > 0 && [...cluster.names.values()].some(isOutdone)) return false;
  const isShortForm = ({ name: full }: AttestedName) => name.words.length <= full.words.length && expands(full, name);
  if (fullNames.some(isShortForm)) return documents >= leastSupport - 1;
  const isOwnName = mainNames.some((main) => resemble(main.name, name));
  const [full] = fullNames;
  // Another full name is a namesake's, unless it is a maiden name or the like, and used about as much.
  if (full && name.words.length > 1) {
    return name.words[0] === full.name.words[0] && documents > 1 && 2 * documents >= full.documents;
  }
  return documents >= leastSupport + (isOwnName || cluster.documents === 1 ? 0 : 1);
}

/** The other names that it goes by most. They are sorted as text, so that a new episode seldom changes the list. */
export function aliasesOf(cluster: NameCluster, displayName: string, isLabel: LabelTest): string[] {
  const { mainNames } = cluster;
  const credible = [...cluster.names.values()]
    .filter(
      (alias) => alias.spelling !== null && !isAnothersLabel(alias, isLabel) && isCredible(alias, cluster, mainNames),
    )
    .sort((one, other) => Number(other.inCast) - Number(one.inCast) || mostUsedFirst(one, other))
    .filter((alias, rank) => rank <= mostAliases || alias.inCast || alias.asLabel > 0);
  return [...new Set(credible.map(({ spelling }) => displayCase(spelling!)))]
    .filter((alias) => alias !== displayName)
    .sort();
}
