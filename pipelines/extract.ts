import { defer, finalize, merge, type Observable, tap } from "rxjs";
import { extractDocuments, keyOfSubmission } from "../operators/extract.js";
import { measureExtraction } from "../operators/metrics/measure-extraction.js";
import type { Commit } from "./flow.js";
import { reextractOutdated, type ReextractionPorts } from "./reextract.js";

export function extractPipeline(ports: ReextractionPorts & { now(): number }): Observable<Commit> {
  const { flow, extractor, sizeRefusal, now } = ports;
  return defer(() => {
    let superseded: Set<string> | undefined = new Set();
    const outdated = reextractOutdated(ports, superseded).pipe(finalize(() => (superseded = undefined)));
    const submitted = flow.read().pipe(
      tap(({ items }) => items.forEach((entry) => superseded?.add(keyOfSubmission(entry)))),
      extractDocuments(extractor, sizeRefusal),
      measureExtraction(now),
    );
    return merge(submitted, outdated).pipe(flow.commit());
  });
}
