import films from "./personas/films.js";
import grid from "./personas/grid.js";
import latency from "./personas/latency.js";
import quality from "./personas/quality.js";
import series from "./personas/series.js";
import speed from "./personas/speed.js";
import streaming from "./personas/streaming.js";
import tuples from "./personas/tuples.js";
import type { Row } from "./row.js";

/** Each part also runs alone, as in `npm run bench -- personas/speed`. */
export default async function personas(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const part of [speed, series, films, tuples, quality, grid, streaming, latency]) rows.push(...(await part()));
  return rows;
}
