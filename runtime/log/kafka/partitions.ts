import { groupBy } from "../../../operators/lists.js";

/** A partition, by its topic's name on the cluster. */
export interface Partition {
  topic: string;
  partition: number;
}

export type Cursor = Partition & { offset: number };

export const idOf = ({ topic, partition }: Partition): string => `${topic}:${partition}`;

/** The shape in which Kafka's requests list partitions. */
export const byTopic = <Each extends Partition>(partitions: readonly Each[]) =>
  Array.from(
    groupBy(partitions, ({ topic }) => topic),
    ([topic, each]) => ({ topic, partitions: each }),
  );

export const topicsOf = (partitions: readonly Partition[]): string[] => byTopic(partitions).map(({ topic }) => topic);

/** The offsets of a response, with the -1 that stands for none left out. */
export const cursorsIn = (topics: Array<{ topic: string; partitions: Array<{ partition: number; offset: string }> }>) =>
  topics
    .flatMap(({ topic, partitions }) =>
      partitions.map(({ partition, offset }): Cursor => ({ topic, partition, offset: +offset })),
    )
    .filter(({ offset }) => offset >= 0);
