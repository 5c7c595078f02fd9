import { Lexer } from "fountain-js";
import { action, type Element, scene, speech } from "../element.js";
import { isHeading, isTransition } from "../headings.js";
import { type Line, linesOf, squeeze } from "../lines.js";

const CLASSIFIED_LENGTH = 120;
const BONEYARD_OR_NOTE = /\/\*[^]*?(?:\*\/|$)|\[\[(?:[^[\n]|\n(?!\r?\n)){0,5000}?\]\]/g;

/** Stands for each character of a boneyard or a note, so that the places of the rest do not move. */
const HIDDEN = "\0";

/** No line of the result is empty, so it ends no paragraph. A boneyard that is never closed is only text. */
const hide = (passage: string) =>
  passage.endsWith("*/") || passage.endsWith("]]") ? passage.replace(/[^\n]|(?<=\n)\n/g, HIDDEN) : passage;

function paragraphsOf(text: string): Line[][] {
  const paragraphs: Line[][] = [[]];
  for (const line of linesOf(text.replace(BONEYARD_OR_NOTE, hide))) {
    const shown = line.text.replaceAll(HIDDEN, "").trim();
    // Two spaces keep an empty line inside a speech.
    const ends = !line.text && line.indent !== 2;
    if (shown) paragraphs.at(-1)!.push({ ...line, text: shown });
    else if (ends) paragraphs.push([]);
  }
  return paragraphs;
}

/** The library's time is quadratic in a script's length, so it is given only the opening of one paragraph. */
function typeOf([first, second]: readonly Line[]): string | undefined {
  const opening = squeeze(first!.text.slice(0, CLASSIFIED_LENGTH)).replace(/\bMa?c(?=\p{Lu}{2})/gu, "MC");
  const [titlePage, tokens] = Lexer.tokenize(second ? `${opening}\nmore` : opening);
  if (titlePage.length > 0) return "title";
  const cue = tokens.find(({ type }) => type === "character")?.text;
  // It takes any line with no Latin lower-case letter for a cue.
  if (cue !== undefined) return opening.startsWith("@") || !/\p{Ll}/u.test(cue.split("(")[0]!) ? "cue" : "action";
  return tokens[0]?.type;
}

const proseOf = (lines: readonly Line[]) =>
  lines.map(({ text }) => text.replace(/^[!~]|\\(?=[*_])|(?<!\\)[*_]+/g, "")).join(" ");

export function readFountain(text: string): Element[] {
  const elements: Element[] = [];
  for (let lines of paragraphsOf(text)) {
    const opening = lines[0]?.text ?? "";
    if (isHeading(opening) || /^\.[\p{L}\d]/u.test(opening)) {
      elements.push(scene);
      lines = lines.slice(1);
    }
    const [first, second] = lines;
    if (!first || isTransition(first.text)) continue;
    const type = typeOf(lines);
    if (type === "scene_heading") elements.push(scene);
    else if (type === "cue" && second) elements.push(speech(first.text, proseOf(lines.slice(1)), second.start));
    else if (type === "action") elements.push(action(proseOf(lines), first.start));
  }
  return elements;
}
