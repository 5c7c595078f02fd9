import { withoutEntities } from "../scripts/entities.js";

/** From a character reference to the end of its word, so that the room it leaves falls between words. */
const ENTITY_ONWARD = /&#?\w{1,30};\S{0,200}/g;

const MARKS = new RegExp(
  [
    // A template, with one level of templates inside it. The CMU corpus cuts many short.
    /\{\{(?:[^{}]|\{\{[^{}]{0,500}\}\}){0,1000}\}\}|\{\{[^\s{}]{0,80}|\}\}/,
    /<ref\b[^<>]{0,200}>[^<>]{0,1000}<\/ref>|<!--[^<>]{0,1000}-->|<\/?[a-z]{1,12}\b[^<>\n]{0,200}>|<ref\b[^\s<]{0,80}/,
    /\[(?:\d{1,3}|[a-z]|(?:[Nn]ote|N|nb) \d{1,2}|[a-z ]{1,30} needed|edit|who\?|when\?|which\?)\]/,
    // Headings, pictures and categories, and the footnotes of Markdown.
    /^={2,6}[^=\n]{1,200}={2,6}|\[\[(?:File|Image|Category):(?:[^[\]]|\[\[[^[\]]{0,200}\]\]){0,1000}\]\]/,
    /^\[\^[^\]\s]{1,30}\]:.*|\[\^[^\]\s]{1,30}\]/,
    // Of a link, only the words that are shown remain.
    /\[\[(?:[^[\]|]{1,200}\|)?|\]\]|\[?https?:\/\/[^\s<\]]{1,500}\]?|'{2,5}(?=\p{L})|'(?<=\p{L}')'{1,4}/u,
  ]
    .map((mark) => mark.source)
    .join("|"),
  "gmu",
);

/** Blanks the footnote marks, templates and tags that text copied from a wiki brings with it. */
export const blankWikiMarks = (text: string): string =>
  text
    .replace(MARKS, (mark) => " ".repeat(mark.length))
    .replace(ENTITY_ONWARD, (words) => withoutEntities(words).padEnd(words.length));
