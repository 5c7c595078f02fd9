import type { Observable } from "rxjs";
import { extractDocuments, type Extractor } from "../operators/extract.js";
import { measureExtraction } from "../operators/metrics/measure-extraction.js";
import type { Commit, Flow } from "./flow.js";

export interface ExtractPorts {
  flow: Flow;
  extractor: Extractor;
  maxMessageBytes: number;
  now: () => number;
}

export function extractPipeline({ flow, extractor, maxMessageBytes, now }: ExtractPorts): Observable<Commit> {
  return flow.read().pipe(extractDocuments(extractor, maxMessageBytes), measureExtraction(now), flow.commit());
}
