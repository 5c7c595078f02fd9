import { InputError } from "../../../schemas/errors.js";

/** The first cause of an error from kafkajs. It has a type when a broker gave it as its answer. */
export interface Failure extends Error {
  type?: string;
  retriable?: boolean;
}

const STALE_PRODUCER = [
  "INVALID_PRODUCER_EPOCH",
  "INVALID_PRODUCER_ID_MAPPING",
  "INVALID_TXN_STATE",
  "OUT_OF_ORDER_SEQUENCE_NUMBER",
  "UNKNOWN_PRODUCER_ID",
];

export function failureOf(error: unknown): Failure {
  let failure = error as Failure;
  while (failure.name.startsWith("KafkaJS") && failure.cause instanceof Error) failure = failure.cause;
  return failure;
}

export const isStaleProducer = (error: unknown): boolean => STALE_PRODUCER.includes(failureOf(error).type ?? "");

// kafkajs reports a connection that broke during the login as a failed login.
const isRefusedLogin = ({ name, message }: Failure) =>
  name === "KafkaJSSASLAuthenticationError" && !/connect/i.test(message);

/** Whether the same request may succeed later. */
export function isPassing(failure: Failure): boolean {
  if (!failure.name.startsWith("KafkaJS") || isRefusedLogin(failure)) return false;
  return failure.type === undefined || failure.retriable === true || failure.type === "UNKNOWN";
}

/** A failure that only an operator can mend, in an operator's words. Any other is returned as it is. */
export function explain(failure: Failure, brokers: readonly string[]): Error {
  const kafka = `Kafka at ${brokers.join(",")}`;
  if (isRefusedLogin(failure) || /SASL/.test(failure.type ?? "")) {
    const settings = "--kafka-sasl, --kafka-username and DRAMATIS_KAFKA_PASSWORD";
    return new InputError(`${kafka} refused the login (${failure.message}). Check ${settings}.`);
  }
  if (failure.type?.endsWith("AUTHORIZATION_FAILED")) {
    return new InputError(`${kafka} refused access (${failure.message}). Check this user's ACLs for --topic-prefix.`);
  }
  return failure;
}

export function outage(failure: Failure, brokers: readonly string[]): InputError {
  const kafka = `Kafka at ${brokers.join(",")}`;
  if (failure.type === "KAFKA_STORAGE_ERROR") {
    return new InputError(`${kafka} cannot write its log: a broker's disk is full or has failed`);
  }
  if (failure.type) return new InputError(`${kafka} keeps refusing a request: ${failure.message}`);
  return new InputError(
    `${kafka} cannot be reached (${failure.message}). Check the address, and whether it needs TLS or SASL.`,
  );
}
