import type { XmlElement } from "@rgrove/parse-xml";
import { InputError } from "../../../schemas/errors.js";
import { squeeze } from "../lines.js";
import { attributeOf, childrenOf, descendants, isText, nameOf } from "../xml/xml.js";
import type { TimedText } from "./timed-text.js";

const CLOCK = /^(?:(\d+):)?(\d+):(\d+(?:[.,]\d+)?)(?:[:;](\d+)(?:\.\d+)?)?$/;
const OFFSET = /^(\d+(?:\.\d+)?)(h|ms|m|s|f|t)?$/;

/** Reads the time expressions of TTML: clock times, with or without frames, and offsets in any unit. */
function timeReader(root: XmlElement): (expression: string) => number {
  const frameRate = Number(attributeOf(root, "frameRate")) || 30;
  const tickRate = Number(attributeOf(root, "tickRate")) || 1;
  const units: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001, f: 1 / frameRate, t: 1 / tickRate };
  return (expression) => {
    const [, hours = 0, minutes, seconds, frames = 0] = CLOCK.exec(expression.trim()) ?? [];
    const [, count, unit = "s"] = OFFSET.exec(expression.trim()) ?? [];
    const time = seconds
      ? 3600 * +hours + 60 * +minutes! + +seconds.replace(",", ".") + +frames / frameRate
      : Number(count) * units[unit]!;
    if (time < 86_400) return time;
    throw new InputError(`the time "${expression.slice(0, 40)}" cannot be read: repair it, or give the tick rate`);
  };
}

/** The name of each agent by its id. */
function agentsOf(root: XmlElement): Map<string | undefined, string> {
  return new Map(
    descendants(root, "agent").map((agent) => {
      const names = descendants(agent, "name");
      const whole = names.filter((name) => /^(?:given|family)$/.test(name.attributes.type ?? ""));
      const chosen = names.find((name) => !whole.includes(name));
      return [attributeOf(agent, "id"), squeeze(chosen?.text ?? whole.map(({ text }) => text).join(" "))];
    }),
  );
}

/** The paragraphs of a TTML (DFXP, IMSC, EBU-TT) document. An agent may be named on a division, a paragraph or a span. */
export function ttmlCues(root: XmlElement): TimedText[] {
  const [secondsOf, agents] = [timeReader(root), agentsOf(root)];
  const speakerOf = (element: XmlElement, outer: string) =>
    attributeOf(element, "agent")
      ?.match(/[^\s#]+/g)
      ?.map((id) => agents.get(id) || id)
      .join(" & ") ?? outer;

  function gather(element: XmlElement, speaker: string, parts: TimedText["parts"]): TimedText["parts"] {
    for (const node of element.children) {
      const text = isText(node)
        ? node.text.replace(/\s+/g, " ")
        : "name" in node && nameOf(node as XmlElement) === "br"
          ? "\n"
          : "";
      const last = parts.at(-1);
      if (last && (last.speaker === speaker || !text.trim())) last.text += text;
      else if (text.trim()) parts.push({ speaker, text });
      if ("children" in node && nameOf(node) === "span") gather(node, speakerOf(node, speaker), parts);
    }
    return parts;
  }

  /** Times count from the start of the enclosing element. */
  function cuesIn(element: XmlElement, outer: { start: number; end?: number; speaker: string }): TimedText[] {
    const { begin, end: until, dur } = element.attributes;
    const start = outer.start + (begin ? secondsOf(begin) : 0);
    const end = until ? outer.start + secondsOf(until) : dur ? start + secondsOf(dur) : outer.end;
    const speaker = speakerOf(element, outer.speaker);
    if (nameOf(element) === "p") return [{ start, end: end ?? start, parts: gather(element, speaker, []) }];
    return childrenOf(element).flatMap((child) => cuesIn(child, { start, end, speaker }));
  }
  return descendants(root, "body").flatMap((body) => cuesIn(body, { start: 0, speaker: "" }));
}
