import { from } from "rxjs";
import { extract, learnPersonas } from "../../runtime/index.js";
import { readPlots } from "../plots.js";
import type { Row } from "../row.js";
import { secondsOf } from "../timing.js";

export default async function libraryRows(): Promise<Row[]> {
  const plots = readPlots();
  const rows: Row[] = [];
  for (const size of [1, 2000]) {
    const updates = from(plots.slice(-size)).pipe(extract("summary"), learnPersonas());
    const value = await secondsOf(() => updates.forEach(() => {}));
    rows.push({
      feature: "raw text to personas",
      through: "library",
      input: `${size} film summaries`,
      value,
      unit: "s",
    });
  }
  return rows;
}
