import { Lexer, type Token } from "marked";
import { InputError } from "../../schemas/errors.js";
import { readerLimits } from "../scripts/limits.js";

const FRONT_MATTER = /^---\r?\n[^]{0,5000}?\n---(?=\r?\n|$)/;
const DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){${readerLimits.nesting}}|^ {${4 * readerLimits.nesting}}`,
  "m",
);
const NOT_PROSE = new Set(["heading", "code", "html", "table", "def", "hr", "image"]);

const blank = (text: string) => text.replace(/[^\n]/g, " ");

/** The smallest tokens in order, each with whether it is part of the prose. */
function* leavesOf(tokens: readonly Token[]): Generator<[text: string, isProse: boolean]> {
  for (const token of tokens) {
    const inner = token.type === "list" ? (token.items as Token[]) : "tokens" in token ? token.tokens : undefined;
    if (NOT_PROSE.has(token.type)) yield [token.raw, false];
    else if (inner) yield* leavesOf(inner);
    else if ("text" in token) yield [token.type === "text" ? token.raw : token.text, true];
  }
}

/** Blanks all but the words of paragraphs, lists and quotations, which keep their places. */
export function blankMarkdown(markdown: string): string {
  if (DEEP.test(markdown)) throw new InputError(`it is nested past the limit of ${readerLimits.nesting} levels`);
  const text = markdown.replace(FRONT_MATTER, blank);
  let prose = "";
  for (const [leaf, isProse] of leavesOf(Lexer.lex(text))) {
    for (const word of leaf.match(/\S+/g) ?? []) {
      const place = text.indexOf(word, prose.length);
      if (place >= 0) prose += blank(text.slice(prose.length, place)) + (isProse ? word : blank(word));
    }
  }
  return prose + blank(text.slice(prose.length));
}
