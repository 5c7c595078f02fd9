// The exports of TMDB, TVMaze and OMDb, and others that call a work's text its summary, plot or overview.
import { isMissing } from "../../../../operators/scripts/tables/table.js";
import { InputError } from "../../../../schemas/errors.js";
import { type Fields, fieldsOf, isObject } from "../../fields.js";
import { PROSE_FIELDS, type WorkRecord } from "../record.js";

/** TMDB's lists give genres by number alone. */
const TMDB_GENRES: Record<number, string> = {
  12: "Adventure",
  14: "Fantasy",
  16: "Animation",
  18: "Drama",
  27: "Horror",
  28: "Action",
  35: "Comedy",
  36: "History",
  37: "Western",
  53: "Thriller",
  80: "Crime",
  99: "Documentary",
  878: "Science Fiction",
  9648: "Mystery",
  10402: "Music",
  10749: "Romance",
  10751: "Family",
  10752: "War",
  10770: "TV Movie",
  10759: "Action & Adventure",
  10762: "Kids",
  10763: "News",
  10764: "Reality",
  10765: "Sci-Fi & Fantasy",
  10766: "Soap",
  10767: "Talk",
  10768: "War & Politics",
};
const GENDERS: Record<string, string> = { 1: "F", 2: "M", Female: "F", Male: "M" };
const LISTS = ["results", "search", "data", "items", "movies", "films", "documents", "parts"];
const TVMAZE_EPISODE = /tvmaze\.com\/episodes\/\d+\/([a-z\d-]{1,200}?)-(?:\d+x\d+|s\d+-special|\d{4}-\d\d-\d\d)/;

const at = (value: unknown, ...path: string[]): unknown =>
  path.reduce((outer, name) => (isObject(outer) ? outer[name] : undefined), value);

const listAt = (value: unknown, ...path: string[]): Fields[] => [at(value, ...path)].flat().filter(isObject);

/** A credit's character, as in "Bruce Wayne / Batman (voice)". The actor's gender is taken for the character's. */
function memberOf({ character, gender, person, voice }: Fields): Fields[] {
  const written = String(at(character, "name") ?? character ?? "");
  const [name, ...aliases] = written
    .replace(/\([^()]*\)/g, "")
    .split("/")
    .map((part) => part.trim())
    .filter(Boolean);
  const isVoice = voice === true || /\(voice/i.test(written);
  if (!name || /^(?:him|her)?self\b/i.test(name)) return [];
  return [{ name, aliases, gender: isVoice ? null : GENDERS[String(gender ?? at(person, "gender"))] }];
}

function castOf(record: Fields): Fields[] | undefined {
  const credits = [
    listAt(record, "credits", "cast"),
    listAt(record, "_embedded", "cast"),
    listAt(record, "guest_stars"),
  ];
  const members = credits.flat().flatMap(memberOf);
  return members.length > 0 ? members : undefined;
}

/** What a series' record says of each of its episodes. */
function showOf(record: Fields): Fields {
  return { series: record.name ?? record.title, genres: record.genres, cast: castOf(record) };
}

function seriesNamedIn(record: Fields): unknown {
  const slug = TVMAZE_EPISODE.exec(String(record.url))?.[1];
  const spelled = slug?.replaceAll("-", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return at(record, "_links", "show", "name") ?? spelled;
}

function workOf(written: Fields, outer: Fields): WorkRecord {
  const given = Object.entries(written).filter(([, value]) => typeof value !== "string" || !isMissing(value));
  const { show, ...record } = Object.fromEntries(given);
  const embedded = [show, at(record, "_embedded", "show")].find(isObject);
  const parent = embedded ? showOf(embedded) : outer;
  const genreIds = Array.isArray(record.genre_ids) ? (record.genre_ids as number[]) : undefined;
  const cast = [parent.cast ?? [], castOf(record) ?? []].flat();
  return {
    fields: { ...record, show: isObject(show) ? undefined : show },
    defaults: {
      ...parent,
      title: record.name,
      episode: record.season == null ? undefined : record.number,
      released: record.premiered ?? record.first_air_date,
      genres: genreIds?.flatMap((id) => TMDB_GENRES[id] ?? []) ?? parent.genres,
      cast: cast.length > 0 ? cast : undefined,
      series: parent.series ?? seriesNamedIn(record),
    },
  };
}

/** The works that a record holds: itself, a series' episodes or a page of results. */
export function worksIn(value: unknown, outer: Fields = {}): WorkRecord[] {
  const record = fieldsOf(value);
  if (record.text != null || record.content != null) return [{ fields: record }];
  if (record.response === "False" || record.success === false) {
    throw new InputError(`it is an error from its service (${record.error ?? record.status_message}): fetch it again`);
  }
  const seasons = [
    ...listAt(record, "seasons"),
    ...Object.keys(record).flatMap((key) => (/^season\/\d/.test(key) ? listAt(record, key) : [])),
  ];
  const episodes = [record, record._embedded, ...seasons].flatMap((holder) => listAt(holder, "episodes"));
  if (episodes.length > 0) {
    // A season's own name is "Season 2".
    const show = "season_number" in record ? { cast: castOf(record) } : showOf(record);
    return episodes.flatMap((episode) => worksIn(episode, { ...outer, ...show, season: record.season }));
  }
  if (PROSE_FIELDS.some((field) => field in record)) return [workOf(record, outer)];
  const listed = [...LISTS, "show"].flatMap((name) => listAt(record, name));
  const keyed = Object.values(record).every(isObject) ? Object.values(record) : [];
  const inner = listed.length > 0 ? listed : keyed;
  return inner.length > 0 ? inner.flatMap((work) => worksIn(work, outer)) : [{ fields: record }];
}
