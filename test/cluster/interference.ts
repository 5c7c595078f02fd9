import { createRequire } from "node:module";
import { onTestFinished } from "vitest";

const require = createRequire(import.meta.url);
const broker = require("kafkajs/src/broker").prototype;
const { KafkaJSConnectionError } = require("kafkajs");

export const brokerError: (code: number) => Error = require("kafkajs/src/protocol/error").createErrorFromCode;

/** Stands between this process and the real broker for the next request of one kind, and resolves when it has. */
export function interfereWith(
  method: string,
  interfere: (send: () => Promise<unknown>) => Promise<unknown>,
): Promise<void> {
  const original = broker[method];
  const restore = () => void (broker[method] = original);
  onTestFinished(restore);
  return new Promise((resolve) => {
    broker[method] = function (request: unknown) {
      restore();
      resolve();
      return interfere(() => original.call(this, request));
    };
  });
}

/** As `interfereWith`, for every request of the kind until the test ends. */
export function interfereWithAll(
  method: string,
  interfere: (send: () => Promise<any>, request: any) => Promise<unknown>,
) {
  const original = broker[method];
  onTestFinished(() => void (broker[method] = original));
  broker[method] = function (request: unknown) {
    return interfere(() => original.call(this, request), request);
  };
}

export const loseRequest = async () => Promise.reject(new KafkaJSConnectionError("the request was lost"));

export const loseAnswer = (send: () => Promise<unknown>) => send().then(loseRequest);

/** Holds a request back, as a frozen process would, until the function that this gives is called. */
export async function freezeAt(method: string): Promise<() => void> {
  let thaw!: () => void;
  const thawed = new Promise<void>((resolve) => (thaw = resolve));
  await interfereWith(method, (send) => thawed.then(send));
  return thaw;
}
