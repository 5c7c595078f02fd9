import { groupBy } from "../../../operators/lists.js";
import type { Log } from "../../../pipelines/log.js";
import { decodeDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { documentKey, keyOf } from "../../../schemas/keys.js";
import type { Document, Kind, Origin } from "../../../schemas/records.js";
import { documentTopics, type Message, type TopicName, topics } from "../../../schemas/topics.js";
import { checkDocument } from "../readers/check.js";

export interface Address {
  topic: TopicName;
  key: string;
}

export const addressOf = (kind: Kind, id: string): Address => ({ topic: documentTopics[kind].name, key: id });

export const kindAt = ({ topic }: Address): Kind => (topic === "scripts" ? "script" : "summary");

export const addressKey = ({ topic, key }: Address): string => keyOf(topic, key);

/** Undefined for a record that is no document. */
export function documentFrom(value: Uint8Array | null | undefined): Document | undefined {
  try {
    return value ? decodeDocument(value) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** What the log holds at the keys that were loaded, as it will be once the messages that were put are appended. */
export class Stored {
  private readonly messages: Message[] = [];
  private readonly values = new Map<TopicName, Map<string, Uint8Array | null>>();

  constructor(private readonly log: Log) {}

  /** One look-up for each topic, since on Kafka each is a round trip. */
  async load(addresses: readonly Address[]): Promise<void> {
    for (const [topic, group] of groupBy(addresses, (address) => address.topic)) {
      const values = this.valuesOf(topic);
      const keys = group.map(({ key }) => key).filter((key) => !values.has(key));
      if (keys.length === 0) continue;
      const entries = await this.log.lookUp(topic, keys);
      for (const key of keys) values.set(key, entries.get(key)?.value ?? null);
    }
  }

  loadOrigins(keys: readonly string[]): Promise<void> {
    return this.load(keys.map((key) => ({ topic: "origins", key })));
  }

  value({ topic, key }: Address): Uint8Array | undefined {
    return this.valuesOf(topic).get(key) ?? undefined;
  }

  document(address: Address): Document | undefined {
    return documentFrom(this.value(address));
  }

  origin(key: string): Origin | undefined {
    const value = this.value({ topic: "origins", key });
    return value && topics.origins.codec.decode(value);
  }

  /** Whether a good revision stands at this address, or will once it is extracted. */
  async stands(address: Address): Promise<boolean> {
    const [document, kind] = [this.document(address), kindAt(address)];
    if (document && (await checkDocument("", document, { kind, defaultId: false })).type === "document") return true;
    return (await this.log.lookUp("extractions", [documentKey({ kind, document: address.key })])).size > 0;
  }

  put(...messages: Message[]): void {
    for (const message of messages) {
      this.messages.push(message);
      this.valuesOf(message.topic).set(message.key!, message.value);
    }
  }

  async append(): Promise<void> {
    if (this.messages.length > 0) await this.log.append(this.messages.splice(0));
  }

  private valuesOf(topic: TopicName): Map<string, Uint8Array | null> {
    return this.values.get(topic) ?? this.values.set(topic, new Map()).get(topic)!;
  }
}
