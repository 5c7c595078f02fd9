import { map, type MonoTypeOperatorFunction } from "rxjs";
import type { Message } from "../../schemas/topics.js";
import type { Batch } from "../stream/batch.js";
import { measurements } from "./measurements.js";

/** Adds to each batch how many documents it holds, how many failed, and how long the oldest has waited. */
export function measureExtraction(now: () => number): MonoTypeOperatorFunction<Batch<Message>> {
  return map((batch) => {
    if (batch.items.length === 0) return batch;
    const time = now();
    const extractions = batch.items.filter(({ topic }) => topic === "extractions");
    const metrics = measurements("extract", time, {
      documents: extractions.length,
      deadLetters: batch.items.filter(({ topic, value }) => topic === "dead-letters" && value).length,
      latencyMs: extractions.reduce((longest, { timestamp = time }) => Math.max(longest, time - timestamp), 0),
    });
    return { ...batch, items: [...batch.items, ...metrics] };
  });
}
