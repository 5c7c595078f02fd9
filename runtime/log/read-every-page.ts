// A program that exits with 0 only if every record of the log in a folder can be read, and a write can begin.
import { ABORT } from "lmdb";
import { openLmdb } from "./embedded-file.js";

const root = openLmdb(process.argv[2]!);
for (const name of Array.from(root.getKeys(), String)) {
  root
    .openDB({ name, encoding: "binary", keyEncoding: "binary" })
    .getRange()
    .forEach(() => {});
}
// Only a write reads the list of free pages.
root.transactionSync(() => (root.putSync("trial", Buffer.alloc(1 << 20)), ABORT));
