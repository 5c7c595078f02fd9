import corpus from "./engine/corpus.js";
import library from "./engine/library.js";
import rawText from "./engine/raw-text.js";
import startUp from "./engine/start-up.js";
import type { Row } from "./row.js";

/** `engine/growth`, `engine/long-series` and `engine/soak` take long, and run only when named. */
export default async (): Promise<Row[]> => [
  ...(await startUp()),
  ...(await library()),
  ...(await rawText()),
  ...(await corpus()),
];
