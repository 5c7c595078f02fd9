import { wordSet } from "../lexicon/word-lists.js";
import { childOf, isSubject, type Token } from "./tree.js";

const negations = wordSet("not n't n’t never no neither nor");
/** What follows one of these does not happen: "refuses to kill", "is unable to leave". */
const denying = wordSet("refuse fail decline unable unwilling forget neglect deny avoid forbid pretend incapable");
const preventing = wordSet("prevent stop keep dissuade refrain bar ban prohibit discourage save");
/** "Never said that Bo lied" does not say that he did, where "does not know that Bo lied" does. */
const claiming = wordSet("say think believe mean claim suggest");
const notDenied = wordSet("only just");

function hasNegation(predicate: Token): boolean {
  return predicate.children.some((child, position) => {
    if (child.relation === "mark") return /^(without|instead|rather)$/.test(child.lower);
    if (child.lower === "longer" || isSubject(child)) return child.children.some(({ lower }) => negations.has(lower));
    return (
      negations.has(child.lower) &&
      child.relation !== "discourse" &&
      !notDenied.has(predicate.children[position + 1]?.lower ?? "")
    );
  });
}

/** Whether the text says that a verb's act does not happen, or that a description does not hold. */
export function isDenied(predicate: Token): boolean {
  if (hasNegation(predicate)) return true;
  const { parent } = predicate;
  if (!parent) return false;
  switch (predicate.relation) {
    case "xcomp":
      // Two denials cancel: "does not forget to call".
      return denying.has(parent.lemma) !== isDenied(parent);
    case "ccomp":
      return claiming.has(parent.lemma) ? hasNegation(parent) : parent.lemma === "deny";
    case "advcl":
      return preventing.has(parent.lemma) && childOf(predicate, "mark")?.lower === "from";
    case "acl":
      // "Has no intention of leaving".
      return (
        childOf(predicate, "mark") !== undefined && childOf(parent, "det")?.lower === "no" && parent.lemma !== "choice"
      );
    case "conj": {
      // "Does not stop and fight" denies both. "Does not stop but flees" does not.
      const sharesAuxiliary = predicate.fineTag === parent.fineTag && !predicate.children.some(startsOwnClause);
      return sharesAuxiliary && isDenied(parent);
    }
    default:
      return false;
  }
}

const startsOwnClause = (child: Token) =>
  isSubject(child) || child.lower === "but" || child.relation === "cop" || child.relation.startsWith("aux");

/** "Is like a brother" only compares, whether the parser takes "like" for a preposition or for a filler. */
export const isComparison = (noun: Token): boolean => noun.children.some(({ lower }) => lower === "like");
