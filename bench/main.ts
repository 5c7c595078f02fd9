import type { Row } from "./row.js";

for (const area of process.argv.slice(2)) {
  const rows: Row[] = await (await import(`./${area}.js`)).default();
  console.table(rows.map(({ peer, ...row }) => ({ ...row, peer: peer && `${peer.name}: ${peer.value}` })));
}
