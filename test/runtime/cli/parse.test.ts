import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { parseLimits } from "../../../runtime/commands/parse-file.js";
import { attempt, dramatis } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";

const fileOf = (name: string, content: string | Uint8Array) => join(temporaryFolder({ [name]: content }), name);

it("prints the trees of a text saved with a byte order mark", async () => {
  expect(await dramatis("parse", fileOf("plot.txt", "\ufeffMara rescued him.\r\n"))).toBe(
    [
      "# sent_id = 1",
      "# text = Mara rescued him.",
      "1\tMara\tMara\tPROPN\tNNP\t_\t2\tnsubj\t_\t_",
      "2\trescued\trescue\tVERB\tVBD\t_\t0\troot\t_\t_",
      "3\thim\the\tPRON\tPRP\t_\t2\tobj\t_\tSpaceAfter=No",
      "4\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n",
    ].join("\n"),
  );
});

it("keeps a gzipped CoNLL-U file's words and sentences, and nothing else", async () => {
  const rows = ["1-2\tIt's", "1\tIt", "2\t's", "2.1\tvery", "3\tlate.", "4\tGo", "", "1\tRun"];
  const given = rows.map((row) => row && `${row}\tGOLD\tGOLD\tGOLD\tGOLD\t0\tGOLD\tGOLD\tGOLD`).join("\r\n");
  const output = await dramatis("parse", fileOf("gold.conllu.gz", gzipSync(`# note = GOLD\r\n${given}`)));
  expect(output.match(/^\d\t[^\t]+/gm)).toEqual(["1\tIt", "2\t's", "3\tlate.", "4\tGo", "1\tRun"]);
  expect(output).not.toContain("GOLD");
});

it.each([
  ["prose.conllu", "# text\nMara runs.", /prose\.conllu: line 2 should be word 1/],
  ["comments.conllu", "# text\n", /comments\.conllu: it holds no words/],
  ["cut.txt.gz", gzipSync("Mara runs.").subarray(0, 15), /cut\.txt\.gz: its gzip data is cut short/],
  ["long.txt.gz", gzipSync("a".repeat(parseLimits.textBytes + 1)), /long\.txt\.gz: it is over the limit of 8 MiB/],
  ["empty.txt", "", /empty\.txt: it is empty/],
])("refuses %s by name", async (name, content, message) => {
  const result = await attempt("parse", fileOf(name, content));
  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});

it("reads Windows-1252 with no flag", async () => {
  const file = fileOf(
    "latin.txt",
    Buffer.from("Zo\u00eb runs to the caf\u00e9 and waits for her fianc\u00e9.", "latin1"),
  );
  expect(await dramatis("parse", file)).toMatch(/^1\tZo\u00eb\t/m);
});
