import { expect, test } from "vitest";
import { committedRecords } from "../../../../runtime/log/kafka/reading/fetch.js";

const data = (offset: number, producerId: string, key = Buffer.from("key")) => ({
  offset: String(offset),
  key,
  isControlRecord: false,
  batchContext: { producerId, inTransaction: true },
});
const marker = (offset: number, producerId: string, outcome: "abort" | "commit") => ({
  ...data(offset, producerId, Buffer.from([0, 0, 0, Number(outcome === "commit")])),
  isControlRecord: true,
});

function committedOffsets(messages: object[], aborted: Record<string, number>) {
  const abortedTransactions = Object.entries(aborted).map(([producerId, first]) => ({
    producerId,
    firstOffset: String(first),
  }));
  return committedRecords({ messages, abortedTransactions } as any).map(({ offset }) => Number(offset));
}

test("a fetch that begins inside two aborted transactions shows neither", () => {
  const messages = [
    data(5, "b"),
    data(6, "c"),
    data(7, "a"),
    marker(8, "b", "abort"),
    data(9, "b"),
    marker(10, "b", "commit"),
  ];
  expect(committedOffsets(messages, { a: 1, b: 2 })).toEqual([6, 9]);
});

test("aborted transactions are listed in the order that they ended, not began", () => {
  expect(committedOffsets([data(0, "a"), data(1, "b"), data(2, "b")], { b: 2, a: 0 })).toEqual([1]);
});

test("a record whose key looks like a marker does not end an aborted transaction", () => {
  expect(committedOffsets([data(0, "a", Buffer.alloc(4)), data(1, "a")], { a: 0 })).toEqual([]);
});
