import webvtt, { type Cue, type TreeNode } from "webvtt-parser";
import { InputError } from "../../../schemas/errors.js";
import { withSquareBrackets } from "../brackets/asides.js";
import { withoutEntities } from "../entities.js";
import { linesOf } from "../lines.js";
import { stamp } from "./timed-text.js";

export interface CueLine {
  text: string;
  /** The name in the <v> tag that opens the line. */
  voice?: string;
  /** Whether a dash or ">>" says that the speaker changes here. */
  changes: boolean;
  cue: Cue;
}

const TIMING = /^(\d[^\s>]{3,14}?) ?-{1,3}> ?(\S{1,14})/;
const STYLE = /<(?!v[ .])\/?[a-z\d][^<>]{0,200}>|\{\\[^{}]{0,100}\}/gi;
/** A sentence ends a line too where a dash or what may be a label follows it. */
const LINE_END = /\n|\\N|(?<=[.!?…]) (?=-[ [\p{Lu}]|>>|\[[^[\]]{1,40}\] \p{L}|\p{Lu}{2,20}: )/u;
const CHANGE = /^(?:[-–—‐](?!-)|>>+)\s*/;
/** The parser leaves other character references as they are. */
const ENTITIES = { "&lt;": "<", "&gt;": ">" };
const CREDIT =
  /\b(?:subtitle[sd]|caption(?:s|ed|ing)|sync(?:ed)?|corrected|ripped|transcript)(?: \w{1,12}){0,2} by\b|opensubtitles|addic7ed/i;

/** In WebVTT's form, from SRT's or from a looser one such as 1:01.08. */
function clock(time: string): string {
  const units = time
    .replace(/,|(?<=:\d\d:\d\d):(?=\d{3}$)/, ".")
    .split(":")
    .map(Number);
  const seconds = units.reduce((sum, unit) => 60 * sum + unit);
  const isTime = units.length <= 3 && seconds >= 0 && seconds < 86_400;
  return isTime ? stamp(seconds) : time;
}

/** SRT is WebVTT with another decimal mark. Styles go, and voices are kept from nesting, so that a cue's tree is flat. */
function asWebVtt(text: string): string[] {
  const isSrt = !/^\s*WEBVTT/.test(text);
  const lines = ["WEBVTT"];
  for (const { text: line } of linesOf(text)) {
    const [, start, end] = TIMING.exec(line) ?? [];
    if (start && end) {
      if (/^\d+$/.test(lines.at(-1)!) || (lines.at(-2) === "" && !TIMING.test(lines.at(-1)!))) lines.pop();
      lines.push("", `${clock(start)} --> ${clock(end)}`);
    } else if (line || !isSrt) {
      const plain = withSquareBrackets(line).replace(STYLE, "").replaceAll("-->", "--&gt;");
      lines.push(
        plain.replace(/<(v[ .])?/g, (_, voice?: string) => (voice ? `</v><${voice}` : "&lt;")) || (line && " "),
      );
    }
  }
  return lines;
}

function parsed(lines: string[]): Cue[] {
  const { cues, errors } = new webvtt.WebVTTParser(ENTITIES).parse(lines.join("\n"), "metadata");
  const timings = lines.filter((line) => line.includes("-->")).length;
  if (timings === 0) throw new InputError("it holds no SRT or WebVTT cue: check its format");
  if (cues.length === timings) return cues;
  const broken = errors.find(
    ({ message, line }) => lines[line - 1]?.includes("-->") && !/greater|blank/i.test(message),
  );
  throw new InputError(`the cue "${lines[(broken?.line ?? 1) - 1]}" has a broken time stamp: repair it`);
}

const textIn = (node: TreeNode): string =>
  node.type === "object" ? (node.children as TreeNode[]).map(textIn).join("") : node.type === "text" ? node.value : "";

function linesIn(cue: Cue): CueLine[] {
  return cue.tree.children.flatMap((node) =>
    withoutEntities(textIn(node))
      .split(LINE_END)
      .map((line, index) => ({
        text: line.trim().replace(CHANGE, ""),
        voice: node.type === "object" && index === 0 ? withoutEntities(node.value ?? "") : undefined,
        changes: CHANGE.test(line.trim()),
        cue,
      })),
  );
}

/** Roll-up captions show each line again above the next. */
function withoutRepeats(cues: CueLine[][]): CueLine[][] {
  const fresh = cues.map((lines, index) => {
    const above = cues[index - 1]?.findLast(({ text }) => text)?.text;
    return lines.slice(lines.findIndex(({ text }) => text === above) + 1);
  });
  const rolling = fresh.filter((lines, index) => lines.length > 0 && lines.length < cues[index]!.length);
  return rolling.length > 0.4 * cues.length ? fresh : cues;
}

/** The lines of SRT or WebVTT cues, in the order in which they are shown, without the subtitler's credits. */
export function cueLinesOf(subtitles: string): CueLine[] {
  const cues = parsed(asWebVtt(subtitles));
  const isCredit = ({ text }: Cue, index: number) => (index < 2 || index >= cues.length - 3) && CREDIT.test(text);
  return withoutRepeats(cues.filter((cue, index) => !isCredit(cue, index)).map(linesIn)).flat();
}
