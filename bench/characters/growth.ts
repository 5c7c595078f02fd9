// Shows how extraction's time and memory grow, up to ten times a feature script's 250 kB.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { extractDocument } from "../../operators/extract-document.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { toDocument } from "../../schemas/document.js";
import type { Kind } from "../../schemas/records.js";
import type { Row } from "../row.js";
import { cpuSeconds } from "../timing.js";

const sizes = [250_000, 2_500_000];

/** A different pronounceable name for every number. */
function invented(number: number): string {
  const syllables = [...String(number)].map(
    (digit) => ["ba", "ko", "mi", "ru", "sa", "te", "vo", "li", "da", "nu"][+digit],
  );
  return `Z${syllables.join("")}`;
}

const shapes: Record<string, { kind: Kind; piece: (number: number) => string }> = {
  prose: { kind: "summary", piece: () => "Mara Voss, a pilot, warns her brother Teo. He ignores her and sails. " },
  "one endless sentence": { kind: "summary", piece: () => "Mara warns Teo and he ignores her and " },
  "endless capitals": { kind: "summary", piece: (n) => `the ${invented(n)} ${invented(n + 1)} (${invented(n)} ` },
  "thousands of names": { kind: "summary", piece: (n) => `${invented(n)} ${invented(n + 7)} tells his wife to go. ` },
  "thousands of relatives": { kind: "summary", piece: (n) => `${invented(n)} Voss says that he met Mrs. Voss. ` },
  "a chain of relatives": { kind: "summary", piece: () => "His father meets his brother. " },
  dialogue: {
    kind: "script",
    piece: (n) => `${n % 2 ? "MARA" : "TEO"}: I warned you about the tide, and you ignored me.\n`,
  },
  "thousands of speakers": {
    kind: "script",
    piece: (n) => `${invented(n % 4000).toUpperCase()}: I warned you about the tide, ${invented((n + 1) % 4000)}.\n`,
  },
};

interface Cost {
  seconds: number;
  megabytes: number;
}

async function measure(shape: string, size: number): Promise<Cost> {
  const { kind, piece } = shapes[shape]!;
  let text = "";
  for (let number = 0; text.length < size; number++) text += piece(number);
  const parser = loadParser();
  const [before, idleBytes] = [cpuSeconds(), process.memoryUsage.rss()];
  await extractDocument(toDocument({ id: shape, text }), kind, parser);
  return { seconds: cpuSeconds() - before, megabytes: (process.resourceUsage().maxRSS * 1024 - idleBytes) / 1e6 };
}

const thisFile = fileURLToPath(import.meta.url);

/** Each case has a process of its own, so that its peak memory is its own. */
function rowsFor(shape: string, size: number): Row[] {
  const output = execFileSync(process.execPath, [...process.execArgv, thisFile, shape, `${size}`], {
    encoding: "utf8",
  });
  const { seconds, megabytes } = JSON.parse(output) as Cost;
  const row = { through: "library", input: `${shape}, ${size / 1000} kB` };
  return [
    { ...row, feature: "extract one document", value: seconds, unit: "CPU s" },
    { ...row, feature: "its peak memory", value: megabytes, unit: "MB" },
  ];
}

export default (): Row[] => Object.keys(shapes).flatMap((shape) => sizes.flatMap((size) => rowsFor(shape, size)));

if (process.argv[1] === thisFile) console.log(JSON.stringify(await measure(process.argv[2]!, Number(process.argv[3]))));
