import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import { inColumns, requireLabelsInFront, withActionBeside } from "./columns/side-action.js";
import type { Element } from "./element.js";
import { requireOneEpisode } from "./episodes.js";
import { type Format, knownFormat } from "./formats.js";
import { isTranscript, layoutOf } from "./layout.js";
import { plainLinesOf } from "./plain-lines.js";
import { readScreenplay } from "./screenplay/screenplay.js";
import type { Script } from "./script.js";
import { type TimedText, webVttOf } from "./subtitles/timed-text.js";
import { textOf } from "./text-of.js";
import { readTranscript } from "./transcript/transcript.js";
import { scriptOf } from "./turns.js";

/** A name that twice stands alone between empty lines. */
const SPACED_CUES = /\n\r?\n(\p{Lu}{2,30})\r?\n\r?\n[^]{1,2000}?\n\1\r?\n\r?\n/u;

/** Columns hide a text's layout, so it is found again from the dialogue alone. */
function readLines(text: string, layout: "transcript" | "screenplay"): Element[] {
  const lines = plainLinesOf(text);
  const { dialogue = lines, beside = [] } = inColumns(lines) ?? {};
  const hasLabels = dialogue === lines ? layout === "transcript" : isTranscript(dialogue);
  if (hasLabels) requireLabelsInFront(dialogue);
  const elements = hasLabels ? readTranscript(dialogue) : readScreenplay(dialogue);
  requireOneEpisode(text, elements);
  return withActionBeside(elements, beside);
}

async function readTimedText(cues: TimedText[]): Promise<Element[]> {
  return elementsOf(webVttOf(cues), "subtitles");
}

/** A place in a page's text is no place in its source. */
async function readPage(html: string): Promise<Element[]> {
  const text = (await import("./html/page.js")).pageText(html);
  const layout = await layoutOf(text);
  const elements = await elementsOf(text, layout === "html" ? "transcript" : layout);
  return elements.map((element) => (element.type === "scene" ? element : { ...element, start: -1 }));
}

async function readXml(text: string): Promise<Element[]> {
  const { nameOf, rootOf } = await import("./xml/xml.js");
  const root = rootOf(text);
  if (nameOf(root) === "FinalDraft") return (await import("./xml/final-draft.js")).readFinalDraft(root);
  if (/^tei/i.test(nameOf(root))) return (await import("./xml/tei.js")).readTei(root);
  if (nameOf(root) === "tt") return readTimedText((await import("./subtitles/ttml.js")).ttmlCues(root));
  if (nameOf(root) === "html") return readPage(text);
  throw new InputError(`its root element is <${root.name}>: export it as Final Draft, TEI, TTML or text`);
}

async function elementsOf(text: string, format: Format): Promise<Element[]> {
  switch (format) {
    case "transcript":
    case "screenplay":
      return readLines(text, format);
    case "fountain": {
      const elements = (await import("./screenplay/fountain.js")).readFountain(text);
      // Text pasted from a page has an empty line under each cue, which Fountain takes for action.
      return elements.some(({ type }) => type === "speech") || !SPACED_CUES.test(text)
        ? elements
        : elementsOf(text, "screenplay");
    }
    case "xml":
      return readXml(text);
    case "subtitles":
      return (await import("./subtitles/subtitles.js")).readSubtitles(text);
    case "ass":
      return readTimedText((await import("./subtitles/substation.js")).subStationCues(text));
    case "html":
      return readPage(text);
    case "csv":
      return (await import("./tables/dialogue-table.js")).readDialogueTable(text);
    default:
      return elementsOf(text, await layoutOf(text));
  }
}

/** Reads a script of any format that is text into turns and passages. Throws an `InputError` with the cause and the remedy. */
export async function readScript(document: Document): Promise<Script> {
  const format = knownFormat(document.format);
  const script = scriptOf(await elementsOf(textOf(document), format));
  if (script.turns.length > 0) return script;
  throw new InputError(
    "no speech with a named speaker was found: label the speakers, or give --kind summary for prose",
  );
}
