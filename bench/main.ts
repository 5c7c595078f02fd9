// npm run bench [-- AREA...]. An area is a file below bench/, without its extension, such as `parser` or `engine/soak`.
import type { Row } from "./row.js";

const AREAS = ["engine", "parser", "characters", "readers", "personas", "relations", "kafka", "http"];

const figure = (value: number) =>
  value.toLocaleString("en-US", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

const lineOf = (cells: string[]) => `| ${cells.join(" | ")} |`;

const cellsOf = ({ feature, through, input, value, unit, peer }: Row) => [
  feature,
  through,
  input,
  `${figure(value)} ${unit}`.trim(),
  peer ? `${peer.name}: ${figure(peer.value)}` : "",
];

const named = process.argv.slice(2);
for (const area of named.length > 0 ? named : AREAS) {
  const rows: Row[] = await (await import(`./${area}.js`)).default();
  const heading = ["Feature", "Through", "Input", "dramatis", "Peer"];
  console.log([`\n## ${area}\n`, ...[heading, heading.map(() => "---"), ...rows.map(cellsOf)].map(lineOf)].join("\n"));
}
