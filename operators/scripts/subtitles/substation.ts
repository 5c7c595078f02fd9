import { parse, type ParsedASSEvent } from "ass-compiler";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { linesOf } from "../lines.js";
import type { TimedText } from "./timed-text.js";

/** How subtitlers name the events that nobody speaks, in the field for the style or for the speaker. */
const UNSPOKEN = /(?<![a-z])(?:signs?|songs?|lyrics|karaoke|romaji|kanji|titles?|credits?|typeset(?:ting)?)(?![a-z])/i;
const UNSPOKEN_NAME = /^(?:signs?|text|title|song|lyrics|on-?screen(?: text)?|op|ed|ts|note)$/i;
const PLACEHOLDER = /^(?:\*?default|ntp|main|top|comment|na|-*|\?+)$/i;
/** The library's time is quadratic in a line's unclosed braces. Drawings, which are dropped anyway, are the long lines. */
const LONGEST_EVENT = 5000;

function eventsOf(text: string): ParsedASSEvent[] {
  const lines = linesOf(text).flatMap((line) => (line.text.length > LONGEST_EVENT ? [] : line.text));
  try {
    // Some editors call the speaker's field Actor.
    return parse(lines.join("\n").replace(/^(Format:.{0,200}?)\bActor\b/gim, "$1Name")).events.dialogue;
  } catch (error) {
    throw new InputError(`it cannot be read as SubStation Alpha (${messageOf(error)}): export it again`);
  }
}

/** The spoken events of an ASS or SSA file. Layers that repeat an event, for an outline or a shadow, count once. */
export function subStationCues(text: string): TimedText[] {
  const cues = new Map<string, TimedText>();
  const events = eventsOf(text);
  if (events.length === 0) throw new InputError("it holds no SubStation Alpha event: check its format");
  for (const [
    index,
    { Start: start, End: end, Name: name = "", Style: style = "", Text: written },
  ] of events.entries()) {
    if (!written || !(start >= 0 && end >= 0 && start + end < 1e6)) {
      throw new InputError(`its Dialogue line ${index + 1} lacks a time or a text: repair it`);
    }
    if (UNSPOKEN_NAME.test(name) || UNSPOKEN.test(style) || /^(?:OP|ED)(?![a-z])/.test(style)) continue;
    const words = written.combined.replace(/\\n/gi, "\n").replaceAll("\\h", " ");
    const speaker = PLACEHOLDER.test(name) ? "" : name.replaceAll(";", " &");
    cues.set(`${start} ${speaker} ${words}`, { start, end, parts: [{ speaker, text: words }] });
  }
  return [...cues.values()];
}
