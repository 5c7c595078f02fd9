import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, visit } from "../../test/support/browser.js";
import { corpora, type Row } from "../row.js";
import { secondsOf } from "../timing.js";
import { ARCHIVE, inArchive } from "./archive.js";
import { post, withServer } from "./server.js";

const EPISODES = 7;
const PAUSE_MS = 3000;

/** From posting an episode until an open overview lists it with its characters' personas. */
export async function measureUpdates(data: string): Promise<Row[]> {
  const folder = join(corpora, "startrek/TNG");
  const files = readdirSync(folder).sort();
  const browser = await launchChromium();
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  const times: number[] = [];
  await withServer(data, ["extract", "personas", "sink"], async ({ url, running }) => {
    await visit(page, url);
    async function show(number: number): Promise<void> {
      const [id, text] = [`Posted episode ${number}`, readFileSync(join(folder, files[number]!), "utf8")];
      await post(url, "documents?kind=script", { id, series: "TNG", text });
      const isListed = (title: string) =>
        [...document.querySelectorAll("li:has(.leads a)")].some((row) => row.textContent.includes(title));
      await Promise.race([page.waitForFunction(isListed, id, { polling: 20 }), running]);
    }
    // The first waits for the engine to recover its state.
    await show(EPISODES);
    for (let number = 0; number < EPISODES; number++) {
      await sleep(PAUSE_MS);
      times.push(await secondsOf(() => show(number)));
    }
  }).finally(() => browser.close());
  times.sort((a, b) => a - b);
  const row = { feature: "an episode reaches the open page", through: "HTTP, Chromium", input: ARCHIVE };
  return [
    { ...row, value: Math.round(1000 * times[EPISODES >> 1]!), unit: "ms, median" },
    { ...row, value: Math.round(1000 * times.at(-1)!), unit: "ms, slowest" },
  ];
}

export default (): Promise<Row[]> => inArchive(measureUpdates);
