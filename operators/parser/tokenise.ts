import { wordAt, type Word } from "./sentence.js";

const either = (words: string) => words.trim().split(/\s+/).join("|");
const withCapitals = (words: string) => either(`${words} ${words.toUpperCase()}`);

/** Abbreviations that lead into a name, and so do not end a sentence. */
export const TITLES = withCapitals(`
  Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Pres Gov Sen Rep Atty Supt Insp Det Capt Cpt Cmdr Cdr Col Gen Lt
  Lieut Maj Sgt Cpl Pvt Pfc Adm Brig Ens Msgr Asst Smt Mt Ft vs Int Ext`);
const ABBREVIATIONS = withCapitals(`
  St Jr Sr Esq Inc Ltd Co Corp Bros Dept Ave Blvd Rd Ph\\.D etc approx Feb Aug Sept Oct Nov Dec`);

/** Soft hyphens count, so that they do not break a word. */
const LETTER = String.raw`[\p{L}\p{N}\p{M}\u00ad]`;
/** Any capital, but not the pronoun that ends "so do I." */
const INITIAL = String.raw`(?!(?<=\s\p{Ll}{1,12} )I)\p{Lu}`;

// Every repetition that can fail is bounded, so that no text takes more than linear time.
const MARKUP = [
  String.raw`\[(?:\d{1,3}|[a-z]|(?:[Nn]ote|nb|N) ?\d{1,2}|[a-z ]{1,24} needed|[a-z ]{1,20}\?|edit|sic)\]`,
  String.raw`\{\{(?:[^{}]|\{\{[^{}]{0,200}\}\}){0,400}\}\}`,
  String.raw`<ref\b[^<>]{0,200}(?<!/)>[^<]{0,600}</ref>`,
  String.raw`</?(?:ref|br|i|b|u|p|em|small|sup|sub|span|blockquote)\b[^<>]{0,200}>`,
  String.raw`\[\[(?:[^\][|]{1,100}\|)?|\]\]|\{\{|\}\}|&nbsp;|[\p{Cf}\p{Cc}]`,
];
const WHOLE = [
  String.raw`(?:${TITLES}|${ABBREVIATIONS}|${INITIAL})\.(?!\.|\p{L}\.)`,
  String.raw`(?:\p{L}\.){2,12}|No\.(?= ?\d)`,
  String.raw`(?:https?://|www\.)[^\s<>"]{0,300}[\w/]`,
  String.raw`\d{1,9}(?:[.,:]\d{1,9}){1,6}|['’](?:\d0s|em|til|cause|tis)\b`,
  String.raw`[.!?…]{1,20}|-{2,20}|''|${"``"}`,
];
const COMPOUND = String.raw`${LETTER}{1,100}(?:(?:[-‐'’]|(?<=\p{Lu})&(?=\p{Lu}))${LETTER}{1,100}){0,12}`;
const TOKEN = new RegExp(String.raw`\s*(?:${MARKUP.join("|")}|(${WHOLE.join("|")})|(${COMPOUND})|(\S))`, "uy");
/** Most tokens are a comma, or plain letters before a space or a comma, and need none of the other rules. */
const PLAIN = /,| (?![Cc]annot|[Gg]onna|[Ww]anna|[Gg]otta)[A-Za-z][a-z]{0,39}(?=[ ,])/y;

const CLITIC = /(?<=.)(?:n['’]t|['’](?:s|re|ve|ll|d|m))$/i;
const FUSED = /^(?:can(?=not$)|gon(?=na$)|wan(?=na$)|got(?=ta$))/i;
const PREFIXED = new RegExp(
  `^(?:${either("anti co counter de e ex mid mis multi neo non post pre pro pseudo re semi step sub super un vice")})[-‐]|-in-laws?$|^(?:half|great)-(?:grand|bro|sis|aunt|uncle)`,
  "i",
);
/** "Jean-Luc" and "Dae-su" are one word, but "London-based" and "Twenty-year-old" are not. */
const HYPHENATED_NAME =
  /^(?:\p{Lu}|(?:al|el)-\p{Lu})(?!.*[-‐](?:\p{Ll}{2,}ed|born|like|style|old|bound|era|up|class)$)/u;

/** Splits a word as the English treebanks do, but leaves hyphenated names and kinship terms whole. */
function addCompound(text: string, start: number, words: Word[]): void {
  const cut = CLITIC.exec(text)?.index ?? FUSED.exec(text)?.[0].length;
  if (cut !== undefined) {
    addCompound(text.slice(0, cut), start, words);
    words.push(wordAt(text.slice(cut), start + cut));
  } else if (!/[-‐]/.test(text) || PREFIXED.test(text) || HYPHENATED_NAME.test(text)) {
    words.push(wordAt(text, start));
  } else {
    for (const part of text.matchAll(/[-‐]|[^-‐]+/g)) words.push(wordAt(part[0], start + part.index));
  }
}

/** The words of a text, with their offsets. Footnote marks and wiki markup yield none. */
export function tokenise(text: string): Word[] {
  const words: Word[] = [];
  // Trailing space would be scanned again for each way in which a match can fail.
  const trimmed = text.trimEnd();
  for (let at = 0; at < trimmed.length;) {
    PLAIN.lastIndex = TOKEN.lastIndex = at;
    if (PLAIN.test(trimmed)) {
      const start = trimmed[at] === " " ? at + 1 : at;
      at = PLAIN.lastIndex;
      words.push(wordAt(trimmed.slice(start, at), start));
      continue;
    }
    const match = TOKEN.exec(trimmed)!;
    at = TOKEN.lastIndex;
    const token = match[1] ?? match[2] ?? match[3];
    if (token === undefined) continue;
    if (match[2] !== undefined) addCompound(token, at - token.length, words);
    else words.push(wordAt(token, at - token.length));
  }
  return words;
}
