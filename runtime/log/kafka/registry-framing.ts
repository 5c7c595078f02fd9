import { SchemaRegistry, SchemaType } from "@kafkajs/confluent-schema-registry";
import type avro from "avsc";
import { HEADER_BYTES, isSingleObject } from "../../../schemas/codec.js";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { type Topic, type TopicName, topicsByName } from "../../../schemas/topics.js";
import type { KafkaSettings } from "../../settings/kafka.js";
import { CONFLUENT_HEADER_BYTES, type Framing, isConfluent, Unreadable } from "./framing.js";

const NOT_FOUND = 404;

function cached<Value>(cache: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>): Promise<Value> {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** Confluent's framing on the cluster, and single-object encoding above it. Subjects are named `TOPIC-value`. */
export class RegistryFraming implements Framing {
  private readonly registry: SchemaRegistry;
  private readonly headers = new Map<string, Promise<Buffer>>();
  private readonly readers = new Map<string, Promise<(body: Buffer) => unknown>>();

  constructor(private readonly settings: KafkaSettings) {
    const { schemaRegistry, schemaRegistryUsername: username, schemaRegistryPassword: password = "" } = settings;
    this.registry = new SchemaRegistry({
      host: schemaRegistry!,
      auth: username ? { username, password } : undefined,
      middlewares: [
        () => ({ request: (request) => request.enhance({ timeout: 1000 * settings.kafkaRequestSeconds }) }),
      ],
      retry: { retries: Math.min(settings.kafkaRetrySeconds, 6) },
    });
  }

  async frame(name: TopicName, value: Buffer): Promise<Buffer> {
    if (!isSingleObject(value)) return value;
    const header = await cached(this.headers, name, () => this.register(name));
    return Buffer.concat([header, value.subarray(HEADER_BYTES)]);
  }

  async unframe(name: TopicName, value: Buffer): Promise<Buffer> {
    if (!isConfluent(value)) return value;
    const topic: Topic<unknown> = topicsByName[name];
    const id = value.readInt32BE(1);
    const read = await cached(this.readers, `${name} ${id}`, () => this.readerOf(topic, id));
    try {
      return topic.codec.encode(read(value.subarray(CONFLUENT_HEADER_BYTES)));
    } catch (error) {
      throw new Unreadable(`the record does not match schema ${id} of the registry: ${messageOf(error)}`);
    }
  }

  private async register(name: TopicName): Promise<Buffer> {
    const schema = { type: SchemaType.AVRO, schema: JSON.stringify(topicsByName[name].schema) } as const;
    const subject = `${this.settings.topicPrefix}${name}-value`;
    const { id } = await this.registry.register(schema, { subject }).catch((error: unknown) => {
      this.headers.delete(name);
      throw this.refusal(`register ${subject}`, error);
    });
    const header = Buffer.alloc(CONFLUENT_HEADER_BYTES);
    header.writeInt32BE(id, 1);
    return header;
  }

  /** A registry that is away is no fault of the record, so only its plain "not found" makes one unreadable. */
  private async readerOf({ name, codec: { type } }: Topic<unknown>, id: number) {
    try {
      const resolver = type.createResolver((await this.registry.getSchema(id)) as avro.Type);
      return (body: Buffer): unknown => type.fromBuffer(body, resolver);
    } catch (error) {
      const { status } = error as { status?: number };
      if (status === undefined || status === NOT_FOUND) {
        throw new Unreadable(`schema ${id} of the registry cannot be read as ${type.name}: ${messageOf(error)}`);
      }
      this.readers.delete(`${name} ${id}`);
      throw this.refusal(`give schema ${id}`, error);
    }
  }

  private refusal(request: string, error: unknown): InputError {
    return new InputError(
      `the schema registry at ${this.settings.schemaRegistry} did not ${request}: ${messageOf(error)}`,
    );
  }
}
