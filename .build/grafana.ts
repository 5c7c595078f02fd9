// Writes the Grafana dashboards where the compose file provisions them: `npx tsx .build/grafana.ts`.
import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { dashboards } from "../dashboards/grafana/dashboards.js";

for (const [name, dashboard] of Object.entries(dashboards)) {
  const filepath = `docker/grafana/dashboards/${name}.json`;
  writeFileSync(filepath, await format(JSON.stringify(dashboard), { ...(await resolveConfig(filepath)), filepath }));
}
