import { basename, dirname, resolve } from "node:path";
import { headerField } from "../../operators/scripts/header.js";
import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import type { ReadOptions } from "./options.js";

export type Metadata = Partial<{
  [Field in "id" | "series" | "season" | "episode" | "title" | "released" | "genres"]: NonNullable<Document[Field]>;
}>;

const EPISODE_CODE =
  /(?<![a-z\d])(?:s(?:eason)?[ ._-]?(\d{1,4})[ ._,-]{0,3}e(?:p|pisode)?[ ._-]?(\d{1,4})|(\d{1,2})x(\d{2,3}))(?![\da-df-z])/i;
const SEASON = /(?<![a-z\d])(?:season[ ._-]?|series[ ._-]?|s(?=\d+$))(\d{1,4})(?!\d)/i;
const EPISODE = /^(?:.*[ ._-])?(?:episode|ep|e)[ ._-]?(\d{1,4})(?![a-z\d])/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const HEADER_LINES = 15;

const known = (metadata: Metadata): Metadata =>
  Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined && value !== ""));

export const metadataOfFlags = ({ series, season, episode }: ReadOptions): Metadata =>
  known({ series, season, episode });

const isEpisode = ({ season, episode }: Metadata) => season !== undefined && episode !== undefined;

export const twoDigits = (number: number): string => String(number).padStart(2, "0");

export const episodeId = (work: Metadata): string | undefined =>
  work.series && isEpisode(work) ? `${work.series}/s${twoDigits(work.season!)}e${twoDigits(work.episode!)}` : undefined;

const isoDate = (year: string, month: number, day: number) => `${year}-${twoDigits(month)}-${twoDigits(day)}`;

/** An ISO date. Where day and month cannot be told apart, as in 03/05/1994, it is the year alone. */
export function dateIn(text: string): string | undefined {
  if (/^\d{5}$/.test(text)) return new Date(SPREADSHEET_EPOCH + Number(text) * 86_400_000).toISOString().slice(0, 10);
  const iso = /\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/.exec(text);
  if (iso) return isoDate(iso[1]!, Number(iso[2]), Number(iso[3]));
  const local = /\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b/.exec(text);
  const [lower = 0, higher = 0] = (local?.slice(1, 3) ?? []).map(Number).sort((a, b) => a - b);
  if (local && lower <= 12 && (higher > 12 || higher === lower)) return isoDate(local[3]!, lower, higher);
  const year = /\b(?:1[5-9]|20)\d\d(?:-\d\d$)?\b/.exec(text)?.[0];
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  const day = /\b(\d\d?)(?:st|nd|rd|th)?\b/.exec(text)?.[1];
  return year && month && day ? isoDate(year, month, Number(day)) : year;
}

function episodeCode(text: string): Metadata {
  const [, season, episode, shortSeason, shortEpisode] = EPISODE_CODE.exec(text) ?? [];
  return (season ?? shortSeason)
    ? { season: Number(season ?? shortSeason), episode: Number(episode ?? shortEpisode) }
    : {};
}

const numberIn = (text = "") => {
  const digits = /^(?:(?:season|series|s|episode|ep\.?|e|no\.?|#) ?)?(\d{1,6})(?:[.,]0+)?$/i.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
};

/** From the cells of a table or a manifest, as people write them: "Season 2", "S02E05", "3 May 1994". */
export function metadataOfCells(cells: Partial<Record<keyof Metadata, string>>): Metadata {
  const { id, episode = "", title, released = "", genres } = cells;
  // In Britain a season is called a series.
  const isSeason = cells.season === undefined && numberIn(cells.series) !== undefined;
  const [series, season] = isSeason ? [undefined, cells.series] : [cells.series, cells.season];
  const numbers = { season: numberIn(season), episode: numberIn(episode), ...episodeCode(episode) };
  if (season && numbers.season === undefined) throw new InputError(`the season "${season}" is not a number`);
  return known({
    id,
    series,
    ...numbers,
    title: title ?? (numbers.episode === undefined ? episode : undefined),
    released: dateIn(released),
    genres: genres?.match(/[^,;|[\]"'\s][^,;|[\]"]*/g)?.map((genre) => genre.replace(/['\s]$/, "")),
  });
}

const HEADER_CELLS: Array<[RegExp, keyof Metadata]> = [
  [/^(?:series|show|programme)/, "series"],
  [/^season/, "season"],
  [/^(?:episode )?title|^episode name/, "title"],
  [/^episode/, "episode"],
  [/air|broadcast|^release|^year/, "released"],
  [/^genre/, "genres"],
];

/** From the lines that open a transcript, a Fountain title page or Markdown's front matter. */
export function metadataOfHeader(text: string): Metadata {
  const cells: Partial<Record<keyof Metadata, string>> = {};
  // Fountain may put a field's value on the next line.
  const opening = text.slice(0, 4000).replace(/:[ \t]{0,9}\n(?: {3}|\t)/g, ": ");
  for (const line of opening.split(/[\r\n]+/, HEADER_LINES)) {
    const [name = "", value] = headerField(line) ?? [];
    const field = HEADER_CELLS.find(([pattern]) => pattern.test(name))?.[1];
    if (field && value) cells[field] ??= value.replace(/^["'*_]+|["'*_]{1,4}$/g, "");
    const [, series, title] = /^([^:]{1,100}) Transcripts - (.{1,200})/.exec(line) ?? [];
    cells.series ??= series?.trim();
    cells.title ??= (title ?? /(?:^# |<title\b[^<>]{0,99}>)([^<]{1,200})/.exec(line)?.[1])?.trim();
  }
  if (numberIn(cells.season) === undefined) delete cells.season;
  return metadataOfCells({ ...cells, episode: cells.episode?.replace(/^(\d\d?)\.(\d\d?)$/, "s$1e$2") });
}

const words = (part: string) =>
  part
    .replace(part.trim().includes(" ") ? /_/g : /[._]/g, " ")
    .replace(/^[\s\-–\])]+|[\s\-–[(]+$/g, "")
    .trim() || undefined;

/** From names such as Show/Season 2/S02E05, Show.2x05.Title and Show/Season 2/05. */
export function metadataOfPath(path: string): Metadata {
  const stem = basename(path).replace(/\.[a-z][a-z\d]{0,9}$/i, "");
  const folder = dirname(resolve(path));
  const code = EPISODE_CODE.exec(stem);
  const inName = SEASON.exec(stem);
  const inFolder = SEASON.exec(basename(folder));
  const season = (inName ?? inFolder)?.[1];
  if (!code && !season) return known({ episode: numberIn(EPISODE.exec(stem)?.[1]) });
  const episode = (EPISODE.exec(stem) ?? (inFolder && /^(\d{1,2})(?!\d)/.exec(stem)))?.[1];
  const prefix = words(stem.slice(0, (code ?? inName)?.index ?? 0));
  const above = inFolder ? (words(basename(folder).slice(0, inFolder.index)) ?? basename(dirname(folder))) : undefined;
  return known({
    series: prefix ?? above ?? basename(folder),
    season: numberIn(season),
    episode: numberIn(episode),
    ...episodeCode(stem),
    title: code ? words(/^[ _]-[ _](.+)/.exec(stem.slice(code.index + code[0].length))?.[1] ?? "") : undefined,
  });
}

/** The header's fields win, but not a lone running number such as 205 against a name's season and episode. */
export function metadataOfFile(path: string, text = ""): Metadata {
  const named = metadataOfPath(path);
  const header = metadataOfHeader(text);
  return { ...named, ...header, ...(isEpisode(named) && !isEpisode(header) && { episode: named.episode }) };
}
