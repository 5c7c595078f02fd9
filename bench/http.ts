import { inArchive } from "./http/archive.js";
import { measureCalls } from "./http/calls.js";
import { measureRecall } from "./http/recall.js";
import streams from "./http/streams.js";
import { measureUpdates } from "./http/updates.js";
import { measureViews } from "./http/views.js";
import type { Row } from "./row.js";

export default async (): Promise<Row[]> => [
  ...(await inArchive(measureCalls, measureViews, measureUpdates, measureRecall)),
  ...(await streams()),
];
