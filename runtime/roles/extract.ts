import { defer, finalize, tap } from "rxjs";
import { extractPipeline } from "../../pipelines/extract.js";
import { type Commit, Flow } from "../../pipelines/flow.js";
import { topics } from "../../schemas/topics.js";
import { ExtractorPool } from "../extract/pool.js";
import type { Role } from "./role.js";

/** Keeps each thread fed, and is little enough to drain in seconds when the engine is told to stop. */
const BYTES_PER_THREAD = 1 << 20;
/** With no character it has no sentence or turn either, so a larger one need not be decoded. */
const LARGEST_EMPTY_EXTRACTION = 4096;

export const extractRole: Role = ({ log, settings, logger, lifetime }) => {
  function logFaults({ messages }: Commit): void {
    for (const { topic, value } of messages) {
      if (topic === "dead-letters" && value) {
        const { document, kind, cause } = topics.deadLetters.codec.decode(value);
        logger.warn({ document, kind, cause }, "dead letter");
      }
      if (topic === "extractions" && value && value.length <= LARGEST_EMPTY_EXTRACTION) {
        const { document, kind, characters } = topics.extractions.codec.decode(value);
        if (characters.length === 0) logger.warn({ document, kind }, "no character was found in it");
      }
    }
  }

  return defer(() => {
    const extractor = new ExtractorPool(settings);
    return log
      .work("extract", (claim) => {
        const flow = new Flow(claim, lifetime, settings.workers * BYTES_PER_THREAD);
        return extractPipeline({
          log,
          claim,
          flow,
          extractor,
          sizeRefusal: (message) => log.sizeRefusal(message),
          now: Date.now,
        });
      })
      .pipe(
        tap(logFaults),
        finalize(() => void extractor.close()),
      );
  });
};
