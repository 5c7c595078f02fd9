import { once } from "node:events";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import "../../../../runtime/log/kafka/client/kafkajs.js";

const require = createRequire(import.meta.url);
const Connection = require("kafkajs/src/network/connection");
const Encoder = require("kafkajs/src/protocol/encoder");
const socketFactory = require("kafkajs/src/network/socketFactory")();

test("half of an answer on a broken socket is not taken for the start of the next socket's", async () => {
  let sockets = 0;
  const server = createServer((socket) => {
    const isTorn = sockets++ === 0;
    socket.on("data", (request) => {
      const answer = Buffer.concat([Buffer.from([0, 0, 0, 9]), request.subarray(8, 12), Buffer.from("whole")]);
      socket.end(isTorn ? answer.subarray(0, 10) : answer);
    });
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const logger = { namespace: () => ({ debug() {}, warn() {}, error() {} }) };
  const connection = new Connection({ host: "127.0.0.1", port, logger, socketFactory, connectionTimeout: 60_000 });
  const ask = async () => {
    await connection.connect();
    const request = { apiKey: 18, apiVersion: 0, apiName: "ApiVersions", encode: async () => new Encoder() };
    return connection.send({
      request,
      response: { decode: async (bytes: Buffer) => ({ text: String(bytes) }), parse: (data: object) => data },
    });
  };

  await expect(ask()).rejects.toThrow("Closed connection");
  await expect.poll(() => connection.connectionStatus).toBe("disconnected");
  expect(await ask()).toEqual({ text: "whole" });
});
