import type { TopicName } from "../../../../schemas/topics.js";

/** A zero, then the id of the schema. */
export const CONFLUENT_HEADER_BYTES = 5;

export const isConfluent = (value: Buffer): boolean => value.length >= CONFLUENT_HEADER_BYTES && value[0] === 0;

/** A fault of one record, as opposed to one of the registry. */
export class Unreadable extends Error {
  override name = "Unreadable";
}

/** How values are wrapped on the cluster. Those in neither Avro framing, such as JSON, pass as they are. */
export interface Framing {
  frame(topic: TopicName, value: Buffer): Promise<Buffer> | Buffer;
  unframe(topic: TopicName, value: Buffer): Promise<Buffer> | Buffer;
}

export const singleObjectFraming: Framing = {
  frame: (_, value) => value,
  unframe(_, value) {
    if (!isConfluent(value)) return value;
    throw new Unreadable("the record begins as Confluent framing does, and --schema-registry is not set");
  },
};
