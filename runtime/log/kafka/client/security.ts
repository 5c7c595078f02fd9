import { readFileSync } from "node:fs";
import { createSecureContext, type SecureContext } from "node:tls";
import type { SASLOptions } from "kafkajs";
import { InputError, messageOf } from "../../../../schemas/errors.js";
import type { KafkaSettings } from "../../../settings/kafka.js";

export interface Security {
  tls?: SecureContext;
  sasl?: SASLOptions;
}

function tlsOf({ kafkaTls, kafkaCa, kafkaCertificate, kafkaKey }: KafkaSettings): SecureContext | undefined {
  if (!kafkaCertificate !== !kafkaKey) throw new InputError("--kafka-certificate and --kafka-key go together");
  if (!kafkaTls && !kafkaCa && !kafkaCertificate) return undefined;
  try {
    const [ca, cert, key] = [kafkaCa, kafkaCertificate, kafkaKey].map((file) => file && readFileSync(file));
    return createSecureContext({ ca, cert, key });
  } catch (error) {
    throw new InputError(`--kafka-ca, --kafka-certificate or --kafka-key cannot be used: ${messageOf(error)}`);
  }
}

function saslOf({ kafkaSasl, kafkaUsername, kafkaPassword }: KafkaSettings): SASLOptions | undefined {
  if (!kafkaSasl && !kafkaUsername && !kafkaPassword) return undefined;
  if (!kafkaSasl || !kafkaUsername || !kafkaPassword) {
    throw new InputError("SASL needs all of --kafka-sasl, --kafka-username and DRAMATIS_KAFKA_PASSWORD");
  }
  return { mechanism: kafkaSasl, username: kafkaUsername, password: kafkaPassword };
}

export const securityOf = (settings: KafkaSettings): Security => ({ tls: tlsOf(settings), sasl: saslOf(settings) });
