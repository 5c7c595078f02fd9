import type { Topic } from "../../schemas/topics.js";

/** A record of a topic from the fields that a test cares about. The rest take their schema's defaults, at any depth. */
export const record = <Value>(topic: Topic<Value>, fields: object): Value =>
  topic.codec.decode(topic.codec.encode(fields as Value));
