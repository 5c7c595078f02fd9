import accuracy from "./parser/accuracy.js";
import speed from "./parser/speed.js";
import workers from "./parser/workers.js";
import type { Row } from "./row.js";

/** Each part also runs alone, as in `npm run bench -- parser/speed`. */
export default async (): Promise<Row[]> => [...accuracy(), ...(await speed()), ...(await workers())];
