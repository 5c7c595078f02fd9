import { concatMap, connect, filter, map, merge, type Observable, type OperatorFunction } from "rxjs";
import type { Batch } from "../../operators/stream/batch.js";
import { type Message, type TopicName, topicsByName, type TopicValues } from "../../schemas/topics.js";
import { type Filter, passes } from "./filters.js";

/** A record as its topic would hold it. A null value says that the key is gone. */
export type Update<Name extends TopicName = TopicName> = {
  [Each in Name]: { topic: Each; key: string | null; value: TopicValues[Each] | null };
}[Name];

/** With no log behind it there is nothing to recover, so every batch is caught up. */
export const batchOf = <Item>(item: Item): Batch<Item> => ({
  items: [item],
  progress: { position: {}, bytes: 0, caughtUp: true },
});

const decode = ({ topic, key, value }: Message) =>
  ({ topic, key, value: value && topicsByName[topic].codec.decode(value) }) as Update;

export const toUpdates = (): OperatorFunction<Batch<Message>, Update> => concatMap(({ items }) => items.map(decode));

/** Passes every update on, and adds what a stage makes of the extractions among them. */
export function withStage(
  stage: (extractions: Observable<Update<"extractions">>) => Observable<Batch<Message>>,
): OperatorFunction<Update, Update> {
  return connect((updates) =>
    merge(updates, stage(updates.pipe(filter((update) => update.topic === "extractions"))).pipe(toUpdates())),
  );
}

/** Keeps the records of one topic that pass a filter, and drops its deletions. */
export function valuesOf<Name extends TopicName>(
  name: Name,
  wanted: Filter = {},
): OperatorFunction<Update, TopicValues[Name]> {
  const isWanted = passes(wanted);
  return (updates) =>
    updates.pipe(
      filter(({ topic, value }) => topic === name && value !== null && isWanted(value)),
      map(({ value }) => value as TopicValues[Name]),
    );
}
