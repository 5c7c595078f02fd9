import webvtt, { type Cue, type TreeNode } from "webvtt-parser";
import { InputError } from "../../schemas/errors.js";
import { linesOf } from "./lines.js";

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
const CHANGE = /^(?:[-–—‐](?!-)|>>+)\s*/;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": " ", "&lrm;": "", "&rlm;": "" };

/** In WebVTT's form, from SRT's or from a looser one such as 1:01.08. */
function clock(time: string): string {
  const units = time.replace(",", ".").split(":").map(Number);
  const seconds = units.reduce((sum, unit) => 60 * sum + unit);
  const isTime = units.length <= 3 && seconds >= 0 && seconds < 86_400;
  return isTime ? new Date(Math.round(1000 * seconds)).toISOString().slice(11, 23) : time;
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
      const plain = line.replace(STYLE, "").replaceAll("-->", "--&gt;");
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

/** The lines of SRT or WebVTT cues, in the order in which they are shown. */
export function cueLinesOf(subtitles: string): CueLine[] {
  return parsed(asWebVtt(subtitles)).flatMap((cue) =>
    cue.tree.children.flatMap((node) =>
      textIn(node)
        .split(/\n|(?<=[.!?]) (?=- )/)
        .map((line, index) => ({
          text: line.trim().replace(CHANGE, ""),
          voice: node.type === "object" && index === 0 ? node.value : undefined,
          changes: CHANGE.test(line.trim()),
          cue,
        })),
    ),
  );
}
