/** What every format is read into. `start` is a place in the document's text, or -1 when the format has none. */
export type Element =
  | { type: "scene" }
  /** The label is as written, with any extension or joint names. It is null when the script does not say who speaks. */
  | { type: "speech"; label: string | null; text: string; start: number }
  | { type: "action" | "narration"; text: string; start: number };

export const scene: Element = { type: "scene" };

export const speech = (label: string | null, text: string, start = -1): Element => ({
  type: "speech",
  label,
  text,
  start,
});

export const action = (text: string, start = -1): Element => ({ type: "action", text, start });
