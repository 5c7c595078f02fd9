// How far the speaker sequences of one script agree across its formats.
//   npx tsx bench/readers/agreement.ts FILE FILE...
import { readScript } from "../../operators/scripts/read-script.js";
import { nameKey } from "../../operators/scripts/speakers.js";
import { readPaths } from "../../runtime/ingest/read-paths.js";

function longestCommonSubsequence(first: readonly string[], second: readonly string[]): number {
  let lengths = new Uint32Array(second.length + 1);
  for (const speaker of first) {
    const above = lengths;
    lengths = new Uint32Array(second.length + 1);
    for (const [place, other] of second.entries()) {
      lengths[place + 1] = speaker === other ? above[place]! + 1 : Math.max(above[place + 1]!, lengths[place]!);
    }
  }
  return lengths[second.length]!;
}

const versions: Array<[place: string, speakers: string[]]> = [];
for await (const found of readPaths(process.argv.slice(2), { kind: "script" })) {
  if (found.type !== "document") throw new Error(`${found.place} is not a readable script`);
  versions.push([found.place, (await readScript(found.document)).turns.map(({ speaker }) => nameKey(speaker))]);
}
for (const [index, [place, speakers]] of versions.entries()) {
  for (const [otherPlace, others] of versions.slice(index + 1)) {
    const turns = Math.max(speakers.length, others.length);
    const share = (100 * longestCommonSubsequence(speakers, others)) / turns;
    console.log(`${share.toFixed(1)}% of ${turns} turns: ${place} and ${otherPlace}`);
  }
}
