import type { Token } from "../../tuples/tree.js";
import type { Mention } from "./person.js";

const isBreak = (token: Token | undefined) => !token || /^[,.!?…-]+$/.test(token.text);

/** A name set off at either end of a sentence, or one that the parser calls a vocative. */
export function isVocative({ kind, head, first, last, line: { tokens } }: Mention): boolean {
  if (kind !== "name") return false;
  if (head.relation === "vocative") return true;
  const atEdge = first === 0 || last >= tokens.length - 2;
  return atEdge && isBreak(tokens[first - 1]) && isBreak(tokens[last + 1]) && head.relation !== "conj";
}
