import { InputError } from "../../../../schemas/errors.js";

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
/** kafkajs does not mark these as retriable. */
const ALSO_PASSING = ["UNKNOWN", "ILLEGAL_GENERATION", "REBALANCE_IN_PROGRESS", "UNKNOWN_MEMBER_ID"];

export function failureOf(error: unknown): Failure {
  let failure = error as Failure;
  while (failure.name.startsWith("KafkaJS") && failure.cause instanceof Error) failure = failure.cause;
  return failure;
}

export const isStaleProducer = ({ type = "" }: Failure): boolean => STALE_PRODUCER.includes(type);

// kafkajs reports a connection that broke during the login as a failed login.
const isRefusedLogin = ({ name, message }: Failure) =>
  name === "KafkaJSSASLAuthenticationError" && !/connect/i.test(message);

/** Whether the same request may succeed later. */
export function isPassing(failure: Failure): boolean {
  if (!failure.name.startsWith("KafkaJS") || isRefusedLogin(failure)) return false;
  return failure.type === undefined || failure.retriable === true || ALSO_PASSING.includes(failure.type);
}

const kafkaAt = (brokers: readonly string[]) => `Kafka at ${brokers.join(",")}`;

export const denial = (message: string, brokers: readonly string[]): InputError =>
  new InputError(`${kafkaAt(brokers)} refused access (${message}). Check this user's ACLs for --topic-prefix.`);

/** A broker's refusal, in an operator's words. Any other failure is returned as it is. */
export function explain(failure: Failure, brokers: readonly string[]): Error {
  const { type, message } = failure;
  if (isRefusedLogin(failure) || /SASL/.test(type ?? "")) {
    const settings = "--kafka-sasl, --kafka-username and DRAMATIS_KAFKA_PASSWORD";
    return new InputError(`${kafkaAt(brokers)} refused the login (${message}). Check ${settings}.`);
  }
  if (type === undefined || isStaleProducer(failure)) return failure;
  if (type.endsWith("AUTHORIZATION_FAILED")) return denial(message, brokers);
  return new InputError(`${kafkaAt(brokers)} refused a request with ${type}: ${message}`);
}

export function outage({ type, message }: Failure, brokers: readonly string[]): InputError {
  const kafka = kafkaAt(brokers);
  if (type === "KAFKA_STORAGE_ERROR") {
    return new InputError(`${kafka} cannot write its log: a broker's disk is full or has failed`);
  }
  if (type) return new InputError(`${kafka} keeps refusing a request: ${message}`);
  return new InputError(
    `${kafka} cannot be reached (${message}). Check the address, and whether it needs TLS or SASL.`,
  );
}
