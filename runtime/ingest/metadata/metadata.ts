import { basename, dirname, resolve } from "node:path";
import { headerField } from "../../../operators/scripts/header.js";
import { InputError } from "../../../schemas/errors.js";
import type { Document } from "../../../schemas/records.js";
import { dateIn } from "./dates.js";
import { genresIn } from "../fields.js";
import type { ReadOptions } from "../options.js";

export type Metadata = Partial<{
  [Field in "id" | "series" | "season" | "episode" | "title" | "released" | "genres"]: NonNullable<Document[Field]>;
}> & {
  /** What `released` was read from. */
  writtenDate?: string;
};

const EPISODE_CODE =
  /(?<![a-z\d])(?:s(?:eason|eries)?[ ._-]?(\d{1,4})[ ._,-]{0,3}e(?:p|pisode)?[ ._-]?(\d{1,4})|(\d{1,2})x(\d{2,3}))(?![\da-df-z])/i;
/** As in 2_10, Show-2_10 and "2.10 - Title". Three numbers are a date, and after a word only "_" is taken for no version. */
const BARE_CODE =
  /(?:^[0-3]?\d[_.-]|(?<=\p{L}[ _.-]{1,3})[0-3]?\d_|(?<= - )[0-3]?\d\.)\d{1,2}(?=$|[ _]-[ _]\D|_\p{L})/u;
const SEASON = /(?<![a-z\d])(?:season[ ._-]?|series[ ._-]?|s(?=\d+$))(\d{1,4})(?!\d)/i;
const EPISODE = /^(?:.*[ ._-])?(?:episode|ep|e)[ ._-]?(\d{1,4})(?![a-z\d])/i;
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const TITLE_LINES = 3;
const HEADER_LINES = 15;

const known = (metadata: Metadata): Metadata =>
  Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined && value !== ""));

export const metadataOfFlags = ({ series, season, episode }: ReadOptions): Metadata =>
  known({ series, season, episode });

const isEpisode = ({ season, episode }: Metadata) => season !== undefined && episode !== undefined;

function episodeCode(text: string): Metadata {
  const [, season, episode, shortSeason, shortEpisode] = EPISODE_CODE.exec(text) ?? [];
  return (season ?? shortSeason)
    ? { season: Number(season ?? shortSeason), episode: Number(episode ?? shortEpisode) }
    : {};
}

export function numberIn(text = ""): number | undefined {
  const bare = text.replace(/^(?:season|series|episode) |^(?:season|series|s|episode|ep\.?|e|no\.?|#) ?(?=\d)/i, "");
  const number = /^\d{1,6}(?:[.,]0+)?$/.test(bare) ? parseInt(bare) : NUMBER_WORDS.indexOf(bare.toLowerCase());
  return number < 0 ? undefined : number;
}

/** From the cells of a table or a manifest, as people write them: "Season 2", "S02E05", "5 - The Gate", "3 May 1994". */
export function metadataOfCells(cells: Partial<Record<keyof Metadata, string>>): Metadata {
  const { id, released, genres } = cells;
  const [, episode = cells.episode ?? "", episodeTitle] =
    /^([^-–:]{0,20}\d) ?[-–:] (.+)/.exec(cells.episode ?? "") ?? [];
  const title = cells.title ?? episodeTitle;
  // In Britain a season is called a series.
  const isSeason = cells.season === undefined && numberIn(cells.series) !== undefined;
  const [series, season] = isSeason ? [undefined, cells.series] : [cells.series, cells.season];
  const code = season ? episode : episode.replace(/^(\d\d?)\.(?!00)(\d\d)$/, "s$1e$2") || (title ?? "");
  const numbers = { season: numberIn(season), episode: numberIn(episode), ...episodeCode(code) };
  if (season && numbers.season === undefined) throw new InputError(`the season "${season}" is not a number`);
  return known({
    id,
    series,
    ...numbers,
    title: title ?? (numbers.episode === undefined ? episode : undefined),
    released: dateIn(released ?? ""),
    writtenDate: released,
    genres: genresIn(genres),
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
  const lines = opening.split(/[\r\n]+|(?<=\d)[ \t,;|]{1,9}(?=episode:)/i, HEADER_LINES);
  for (const line of lines) {
    const [, series, title] = /^(?:Title: )?([^:]{1,100}) Transcripts - (.{1,200})/.exec(line) ?? [];
    if (title) cells.title ??= title.trim();
    // Project Gutenberg dates its edition, not the work.
    const [name = "", value] = (line.includes("[eBook") ? undefined : headerField(line)) ?? [];
    const field = HEADER_CELLS.find(([pattern]) => pattern.test(name))?.[1];
    if (field && value) cells[field] ??= value.replace(/^["'*_]+|["'*_]{1,4}$/g, "");
    cells.series ??= series?.trim();
    cells.title ??= /(?:^# |<title\b[^<>]{0,99}>)([^<]{1,200})/.exec(line)?.[1]?.trim();
  }
  if (numberIn(cells.season) === undefined) delete cells.season;
  return metadataOfCells({ ...cells, episode: cells.episode?.replace(/^(\d\d?)\.(\d\d?)$/, "s$1e$2") });
}

/** From an opening line such as "Season 2, Episode 5", which is neither a speech nor a sentence. */
function metadataOfTitleLine(text: string): Metadata {
  const lines = text.slice(0, 500).split(/[\r\n]+/, TITLE_LINES);
  const titles = lines.filter((line) => line.length < 100 && !/:|[.!?]$|(?: \p{Ll}+){3}/u.test(line));
  return episodeCode(titles.join("\n"));
}

const words = (part: string) =>
  part
    .replace(part.trim().includes(" ") ? /_/g : /[._]/g, " ")
    .replace(/^[\s\-–\])]+|[\s\-–[(]+$/g, "")
    .trim() || undefined;

/** From names such as Show/Season 2/S02E05, Show.2x05.Title, Show/2_05 and Show/Season 2/05. */
export function metadataOfPath(path: string): Metadata {
  const written = basename(path).replace(/\.[a-z][a-z\d]{0,9}$/i, "");
  const stem = EPISODE_CODE.test(written)
    ? written
    : written.replace(BARE_CODE, (code) => `s${code.replace(/\D/, "e")}`);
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
  return {
    ...metadataOfTitleLine(text),
    ...named,
    ...header,
    ...(isEpisode(named) && !isEpisode(header) && { episode: named.episode }),
  };
}
