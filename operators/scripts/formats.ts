import { InputError } from "../../schemas/errors.js";

/** Each format, with its other names and file extensions. The layout of `text` and `xml` is found by reading them. */
const NAMES = {
  text: ["txt"],
  transcript: [],
  screenplay: [],
  fountain: ["spmd"],
  xml: ["fdx", "tei", "ttml", "dfxp"],
  html: ["htm", "xhtml", "shtml"],
  pdf: [],
  docx: [],
  xlsx: [],
  subtitles: ["srt", "vtt", "webvtt"],
  ass: ["ssa"],
  csv: ["tsv"],
  markdown: ["md"],
};

export type Format = keyof typeof NAMES;

const formats = new Map(
  Object.entries(NAMES).flatMap(([format, names]) => [format, ...names].map((name) => [name, format as Format])),
);

export const formatNamed = (name: string): Format | undefined => formats.get(name.toLowerCase());

/** Whether a format is bytes that are no text. */
export const isBinary = (name: string): boolean => /^(?:pdf|docx|xlsx)$/.test(name);

export function knownFormat(name: string | null): Format {
  const format = formatNamed(name ?? "text");
  if (format) return format;
  throw new InputError(`"${name}" is not a known format: save it as one of ${[...formats.keys()].join(", ")}`);
}
