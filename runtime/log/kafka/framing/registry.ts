import { setTimeout as sleep } from "node:timers/promises";
import avro from "avsc";
import { InputError, messageOf } from "../../../../schemas/errors.js";
import type { KafkaSettings } from "../../../settings/kafka.js";
import { Unreadable } from "./framing.js";

const MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
/** Nothing cancels these retries, so they must not keep a process from stopping for long. */
const MAX_RETRY_SECONDS = 20;
const NOT_FOUND = 404;
const SCHEMA_NOT_FOUND = 40403;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

interface Reply {
  /** None when no whole answer came. */
  status?: number;
  answer: { error_code?: number; message: string };
}

interface StoredSchema {
  schema: string;
  references?: Array<{ name: string; subject: string; version: number }>;
}

/**
 * Three calls of Confluent's REST API. The client for kafkajs cannot register a schema without also setting its
 * subject's compatibility, which is the organisation's to choose.
 */
export class Registry {
  constructor(private readonly settings: KafkaSettings) {}

  async register(subject: string, schema: object): Promise<number> {
    const path = `subjects/${encodeURIComponent(subject)}/versions`;
    return (await this.call<{ id: number }>(`register ${subject}`, path, { schema: JSON.stringify(schema) })).id;
  }

  async typeOf(id: number): Promise<avro.Type> {
    return this.parse(await this.call(`give schema ${id}`, `schemas/ids/${id}`), {});
  }

  private async parse({ schema, references = [] }: StoredSchema, registry: Record<string, avro.Type>) {
    for (const { name, subject, version } of references) {
      if (name in registry) continue;
      const path = `subjects/${encodeURIComponent(subject)}/versions/${version}`;
      await this.parse(await this.call(`give ${subject}`, path), registry);
    }
    return avro.Type.forSchema(JSON.parse(schema), { registry });
  }

  /** A registry that is away, or is not at this URL, is no fault of a record. Only its own "no such schema" is. */
  private async call<Answer>(what: string, path: string, body?: object): Promise<Answer> {
    const deadline = performance.now() + 1000 * Math.min(this.settings.kafkaRetrySeconds, MAX_RETRY_SECONDS);
    for (let tries = 1; ; tries++) {
      const { status, answer } = await this.send(path, body);
      if (status === 200) return answer as Answer;
      if (status === NOT_FOUND && answer.error_code === SCHEMA_NOT_FOUND) throw new Unreadable(answer.message);
      if ((status !== undefined && !PASSING_STATUSES.includes(status)) || performance.now() > deadline) {
        throw new InputError(
          `the schema registry at ${this.settings.schemaRegistry} did not ${what}: ${answer.message}`,
        );
      }
      await sleep(Math.min(50 * 2 ** tries, 2000));
    }
  }

  private async send(path: string, body?: object): Promise<Reply> {
    const { schemaRegistry, schemaRegistryUsername: user, schemaRegistryPassword: password = "" } = this.settings;
    const login = user && { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` };
    let status: number | undefined;
    try {
      const response = await fetch(`${schemaRegistry!.replace(/\/$/, "")}/${path}`, {
        method: body ? "POST" : "GET",
        headers: { accept: MEDIA_TYPE, "content-type": MEDIA_TYPE, ...login },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(1000 * this.settings.kafkaRequestSeconds),
      });
      if (!response.ok) status = response.status;
      return { status: response.status, answer: (await response.json()) as Reply["answer"] };
    } catch (error) {
      return { status, answer: { message: status ? `status ${status}` : messageOf((error as Error).cause ?? error) } };
    }
  }
}
