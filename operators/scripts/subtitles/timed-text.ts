/** A cue of a format that has a field for the speaker. Times are in seconds. */
export interface TimedText {
  start: number;
  end: number;
  /** The speakers' parts, in the order shown. */
  parts: Array<{ speaker: string; text: string }>;
}

export const stamp = (seconds: number): string => new Date(Math.round(1000 * seconds)).toISOString().slice(11, 23);

const escaped = (text: string) => text.replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** The cues as WebVTT. Where any names its speaker, one that does not is nobody's, and not the last speaker's. */
export function webVttOf(cues: readonly TimedText[]): string {
  const unnamed = cues.some(({ parts }) => parts.some(({ speaker }) => speaker)) ? "- " : "";
  const blocks = cues
    .toSorted((one, other) => one.start - other.start)
    .map(({ start, end, parts }) => {
      const lines = parts.flatMap(({ speaker, text }) => {
        const words = escaped(text)
          .replace(/\s*\n\s*/g, "\n")
          .trim();
        if (!words) return [];
        return speaker ? `<v ${escaped(speaker)}>${words}</v>` : unnamed + words.replace(/^- ?/, unnamed ? "" : "$&");
      });
      return lines.length > 0 ? `${stamp(start)} --> ${stamp(end)}\n${lines.join("\n")}\n\n` : "";
    });
  return `WEBVTT\n\n${blocks.join("")}`;
}
