import { wordsOf } from "../lexicon/word-lists.js";
import type { Mention } from "../characters/mentions/person.js";

const SMALL = wordsOf(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`);
const TENS = wordsOf("twent thirt fort fift sixt sevent eight ninet");
const NUMBER = String.raw`(\d\d?|(?:${TENS.join("|")})(?:y|ie)|${SMALL.toReversed().join("|")})`;
const DECADE = "(['’]?s|-?ish|-?something)";

/** "(35)", ", late 20s,", " is a girl of nine", ", a man in his fifties". */
const afterName = new RegExp(
  String.raw`^(?:\s*[,(–—-]+\s*(?:aged? |about |an? )?|[^.;]{0,40}?\b(?:in (?:his|her) |aged? |(?:boy|girl|man|woman) of )| is (?:about |an? )?)` +
    String.raw`(?:(?:early|mid|late)[ -]+)?${NUMBER}(?:${DECADE}\b|(?:[ -](?:${SMALL.slice(1, 10).join("|")}))?(?=\s*[,).;]|[ -]years?\b))`,
  "i",
);
/** "Six-year-old Ana", "his 12 year old son, Bo". */
const beforeName = new RegExp(String.raw`\b${NUMBER}[ -]years?[ -]old(?: \p{L}+)?(?:,| named)? $`, "iu");

function yearsOf(number: string): number {
  if (/^\d/.test(number)) return Number(number);
  const word = number.toLowerCase();
  return SMALL.includes(word) ? SMALL.indexOf(word) : 20 + 10 * TENS.findIndex((stem) => word.startsWith(stem));
}

/** The age that narration gives beside a name. */
export function ageAt({ line: { tokens, passage }, first, last }: Mention): number | null {
  const [start, end] = [tokens[first]!.start, tokens[last]!.end];
  const before = passage.text.slice(Math.max(0, start - 40), start);
  // The second pattern is slow to fail, since it may start anywhere.
  const match = afterName.exec(passage.text.slice(end, end + 70)) ?? (/old/i.test(before) && beforeName.exec(before));
  return match ? yearsOf(match[1]!) + (match[2] ? 5 : 0) : null;
}
