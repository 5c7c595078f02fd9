import type { Observable } from "rxjs";
import { extractDocuments, type Extractor, type SizeRefusal } from "../operators/extract.js";
import { measureExtraction } from "../operators/metrics/measure-extraction.js";
import type { Commit, Flow } from "./flow.js";

export interface ExtractPorts {
  flow: Flow;
  extractor: Extractor;
  sizeRefusal: SizeRefusal;
  now: () => number;
}

export function extractPipeline({ flow, extractor, sizeRefusal, now }: ExtractPorts): Observable<Commit> {
  return flow.read().pipe(extractDocuments(extractor, sizeRefusal), measureExtraction(now), flow.commit());
}
