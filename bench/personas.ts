import grid from "./personas/grid.js";
import latency from "./personas/latency.js";
import quality from "./personas/quality.js";
import scripts from "./personas/scripts.js";
import speed from "./personas/speed.js";
import streaming from "./personas/streaming.js";
import tuples from "./personas/tuples.js";
import type { Row } from "./row.js";

/** Each part also runs alone, as in `npm run bench -- personas/speed`. */
export default async function personas(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const part of [speed, tuples, quality, grid, streaming, scripts, latency]) rows.push(...(await part()));
  return rows;
}
