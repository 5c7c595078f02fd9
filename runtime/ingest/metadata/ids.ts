import { relative, sep } from "node:path";
import type { Document } from "../../../schemas/records.js";
import type { SourceFile } from "../files.js";
import { twoDigits } from "./dates.js";

type Work = Partial<Pick<Document, "series" | "season" | "episode" | "title" | "released">>;

export const episodeId = ({ series, season, episode }: Work): string | undefined =>
  series && season != null && episode != null ? `${series}/s${twoDigits(season)}e${twoDigits(episode)}` : undefined;

/** Its path below the folder that was given, without the extension, after the series if there is one. */
export function pathId({ path, root }: SourceFile, series?: string | null): string {
  const below = relative(root, path).replace(/(?:\.[a-z][a-z\d]{0,9})?(?:\.gz)?$/i, "");
  const id = below.split(sep).join("/").normalize("NFC");
  return series == null || `${id}/`.startsWith(`${series}/`) ? id : `${series}/${id}`;
}

/** The id of one of the works of a file, where its series, season and episode do not make one. */
export function partId(file: SourceFile, series: Work["series"], own: Work): string {
  const season = own.season == null ? "" : `s${twoDigits(own.season)}`;
  const year = own.released ? ` (${own.released.slice(0, 4)})` : "";
  const part = own.episode == null ? own.title && own.title + year : `e${twoDigits(own.episode)}`;
  return [pathId(file, series), season, part].filter(Boolean).join("/");
}
