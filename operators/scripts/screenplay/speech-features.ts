import { givenNames } from "../../lexicon/given-names.js";
import { personNouns } from "../../lexicon/person-nouns.js";
import { titles } from "../../lexicon/titles.js";
import { endsSentence, isUpperCase, type Line } from "../lines.js";
import { isParenthetical, type PageStyle } from "./cues.js";

/** A line that has the shape of a cue, and the filled lines under it, as far as the next cue or heading. */
export interface CuedLines {
  cue: Line;
  /** How often its name stands above a speech. */
  uses: number;
  lines: Line[];
  /** For each line, whether more space stands above it than between the lines of a paragraph. */
  breaks: boolean[];
}

/** Facts, by name, on which it is decided where a speech ends and action begins. */
export interface SpeechFeatures {
  /** For each line, those that count if it is action. */
  lines: string[][];
  /** For each number of lines, from none to all, those that count if the speech has just so many. */
  ends: string[][];
}

const TOKEN = /\p{L}+(?:['’]\p{L}+)?|[?!,:"]|\.+|--/gu;
const CLOSES = /^[.?!]/;

const bin = (value: number, ...edges: number[]) => edges.filter((edge) => value > edge).length;

/** Names count only as names, so that nothing is learned of any one screenplay. */
function tokenOf(written: string, { nameWords }: PageStyle): string {
  const word = written.toLowerCase().replace("’", "'");
  if (written === word || written === "I") return word;
  const possessive = word.endsWith("'s") ? "'s" : "";
  if (nameWords.has(word.slice(0, word.length - possessive.length))) return `NAME${possessive}`;
  return written.length > 2 && isUpperCase(written) ? "CAPITALS" : word;
}

function classOf(token = "$"): string {
  if (/^(?:NAME.*|CAPITALS|he|she|they|we|it|the|an?|his|her|is|was|are|has|and|[^\p{L}]+)$/u.test(token)) return token;
  return /(?:[^su']s|ly|ed|ing)$/.test(token) ? `-${/(?:s|ly|ed|ing)$/.exec(token)![0]}` : "word";
}

/** What a line's words say of it, whatever its place on the page. */
export function wordFeatures(text: string, opensSentence: boolean, style: PageStyle): string[] {
  const tokens = (text.replace(/\([^()]*\)/g, "").match(TOKEN) ?? []).slice(0, 80).map((each) => tokenOf(each, style));
  const features = new Set(tokens);
  for (const [index, token] of tokens.entries()) {
    const opens = index === 0 ? opensSentence : CLOSES.test(tokens[index - 1]!);
    if (opens) features.add(`^${classOf(token)} ${classOf(tokens[index + 1])}`);
    else if (token.startsWith("NAME")) features.add(`${classOf(tokens[index - 1])} NAME ${classOf(tokens[index + 1])}`);
  }
  return [...features, "line"];
}

function endingOf(text: string): string {
  if (/[)\]]$/.test(text)) return "bracket";
  if (/(?:\.\.|…|[-–—])$/.test(text)) return "pause";
  return endsSentence(text) ? "stop" : "open";
}

function openingOf(text: string): string {
  if (isParenthetical(text)) return "bracket";
  return /^\p{Ll}/u.test(text) ? "lower" : isUpperCase(text) ? "capitals" : /^\p{Lu}/u.test(text) ? "upper" : "mark";
}

/** The break between two lines: was the upper one wrapped, or did it end with room to spare? */
function breakFeatures(above: string, text: string, isBreak: boolean, style: PageStyle): string[] {
  const marks = `${endingOf(above)}/${openingOf(text)}`;
  const space = `${isBreak ? "break" : "adjoins"} ${style.partsAction ? "parted" : "unparted"}`;
  const room = bin(style.dialogueWidth - above.length - 1 - text.search(/ |$/), -8, -1, 3, 8, 16);
  return [`${space} ${marks}`, `${space} ${style.wrapping}`, `${style.wrapping} room${room} ${marks}`];
}

const namesPerson = (name: string) =>
  name
    .toLowerCase()
    .split(/[ .]+/)
    .some((word) => givenNames.has(word) || personNouns.has(word) || titles.has(word));

function cueFeatures({ cue: { text }, uses, lines, breaks }: CuedLines, style: PageStyle): string[] {
  const name = text.replace(/\(.*/, "").trim();
  const shape = [/\(/, /\.$/, /['’]S\b/, /-/, /^(?:THE|AN?) /, /\d$/, /^\d/, /\p{Ll}/u].map((mark) => mark.test(text));
  const use = `uses${bin(uses, 1, 2, 4, 9)}`;
  return [
    use,
    `${use} ${openingOf(lines[0]!.text)}`,
    `words${bin(name.split(" ").length, 1, 2, 3)} ${uses > 1}`,
    `letters${bin(name.length, 1, 2)}`,
    `${breaks[0] ? "break" : "adjoins"} ${style.spaced} ${uses > 2}`,
    `person ${namesPerson(name)} ${uses > 2}`,
    ...shape.flatMap((has, index) => (has ? `shape${index}` : [])),
  ].map((feature) => `cue ${feature}`);
}

export function speechFeatures(cued: CuedLines, style: PageStyle): SpeechFeatures {
  const features: SpeechFeatures = { lines: [], ends: [cueFeatures(cued, style)] };
  let inBrackets = false;
  for (const [index, { text }] of cued.lines.entries()) {
    const above = cued.lines[index - 1]?.text;
    const opens = above === undefined || endingOf(above) !== "open";
    inBrackets ||= isParenthetical(text);
    const width = bin(text.length - style.dialogueWidth, -12, -4, 1, 4, 9, 18);
    const own = inBrackets ? ["bracketed"] : wordFeatures(text, opens, style);
    own.push(`${style.wrapping} width${width} ${endingOf(text) === "open"}`);
    const joint = above === undefined ? [] : breakFeatures(above, text, cued.breaks[index]!, style);
    features.lines.push([...own, ...joint]);
    const first = own.find((feature) => feature.startsWith("^")) ?? "";
    if (above !== undefined)
      features.ends.push([...joint, first, `after${bin(index, 1, 2)}`].map((each) => `end ${each}`));
    inBrackets &&=
      !text.includes(")") && cued.lines.slice(index + 1, index + 4).some((line) => line.text.includes(")"));
  }
  features.ends.push([`end all ${style.partsAction}`, `end all ${endingOf(cued.lines.at(-1)!.text)}`]);
  return features;
}
