import { html, nothing } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { here } from "../address.js";
import { all, first, one, page } from "../api.js";
import { metricChart, STAGES } from "../charts/metrics.js";
import { swatch } from "../legend.js";
import { card, empty, heading, menu, offsetOf, pager, rows, type View } from "../parts.js";
import { dateTime, dotted, moment, number, plural } from "../wording.js";

type Role = RowOf<"roles">;
type Step = RowOf<"metrics">;

const LETTERS_SHOWN = 8;
const PERIODS = new Map([
  ["15 minutes", 15],
  ["hour", 60],
  ["day", 1440],
  ["30 days", 43_200],
]);
const PURPOSES: Record<string, string> = {
  extract: "Reads documents",
  personas: "Learns personas",
  relations: "Learns how pairs talk",
  sink: "Fills these tables",
};

function verdict(roles: Role[]): { state: string; words: string } {
  const failing = roles.filter(({ problem }) => problem !== null).map(({ role }) => role);
  const behind = roles.filter(({ lag }) => lag > 0).map(({ role }) => role);
  if (failing.length > 0) return { state: "bad", words: `Trouble in ${failing.join(" and ")}` };
  if (behind.length > 0) return { state: "busy", words: `Catching up: ${behind.join(", ")}` };
  return roles.some(({ lastActive }) => lastActive)
    ? { state: "good", words: "Up to date" }
    : { state: "idle", words: "Waiting for documents" };
}

function roleCard({ role, lag, lastActive, modelVersion, backend, problem, details }: Role) {
  const facts = {
    Input: lag > 0 ? `${number(lag)} behind` : "all read",
    "Last active": lastActive && moment(lastActive),
    Model: modelVersion === null ? null : `version ${modelVersion}`,
    "Runs on": backend,
    State: details.state,
  };
  return card(
    3,
    html`${swatch(STAGES.indexOf(role))}${role}`,
    PURPOSES[role],
    html`
      <dl class="facts">
        ${Object.entries(facts).map(([name, value]) =>
          value
            ? html`<dt>${name}</dt>
                <dd>${value}</dd>`
            : nothing,
        )}
      </dl>
      ${problem === null ? nothing : html`<p class="problem">${problem}</p>`}
    `,
  );
}

const metricCard = (title: string, note: string, steps: Step[], value: (step: Step) => number, zero?: boolean) =>
  card(
    6,
    title,
    note,
    steps.length > 0 ? metricChart(title, steps, value, zero) : empty("Nothing was measured in this period."),
  );

const roundRow = ({
  time,
  modelVersion,
  trainingLoss,
  heldOutScore,
  trainingSeconds,
}: RowOf<"training-rounds">) => html`
  <div class="named">
    <b>${modelVersion === null ? "Round" : `Version ${modelVersion}`}</b>
    <span class="muted small"
      >${dotted(`${number(trainingSeconds)} s`, trainingLoss !== null && `loss ${trainingLoss.toFixed(3)}`, heldOutScore !== null && `held-out score ${heldOutScore.toFixed(3)}`)}</span
    >
  </div>
  <time class="muted small" title=${dateTime(time)}>${moment(time)}</time>
`;

const letterRow = ({ time, kind, document, cause }: RowOf<"dead-letters">) => html`
  <div class="named"><b>${document}</b><span class="muted small">${kind}: ${cause}</span></div>
  <time class="muted small" title=${dateTime(time)}>${moment(time)}</time>
`;

export const pipelineView: View = async ({ last = "day", offset: given }) => {
  const offset = offsetOf(given);
  const from = Date.now() - 60_000 * (PERIODS.get(last) ?? 1440);
  const metric = (name: string) => all("metrics", { name, from });
  const [roles, totals, documents, lag, latency, perplexity, rounds, letters] = await Promise.all([
    all("roles", {}),
    one("totals", {}),
    metric("documents"),
    metric("lag"),
    metric("latencyMs"),
    metric("perplexity"),
    first(8, "training-rounds", {}),
    page("dead-letters", { limit: LETTERS_SHOWN, offset }),
  ]);
  const { state, words } = verdict(roles);
  const periods = [...PERIODS.keys()].map((name) => ({ name, href: here({ last: name }), chosen: name === last }));
  const lede = `${plural(totals.works, "document")} read, ${totals.deadLetters === 0 ? "none" : number(totals.deadLetters)} unreadable.`;
  const body = html`
    ${heading("Pipeline", html`<i class="swatch ${state}"></i>${words}`, lede, menu("The last", periods))}
    <div class="grid">${roles.map(roleCard)}</div>
    <div class="grid">
      ${metricCard("Throughput", "Documents a second, in the colours of the roles above.", documents, (step) => step.perSecond)}
      ${metricCard("Lag", "Input that each role has still to read. It should return to zero.", lag, (step) => step.peak)}
      ${metricCard("Latency", "Seconds from a document's arrival until each role had dealt with it.", latency, (step) => step.peak / 1000)}
      ${metricCard("Likelihood", "The persona model's perplexity. The lower, the better it explains the text.", perplexity, (step) => step.mean, false)}
      ${card(6, "Training rounds", "Of the model of relations.", rows(rounds, roundRow, "No round has ended yet."))}
      ${card(6, "Dead letters", html`Documents that could not be read. Mend one, and ingest it again.`, [rows(letters.items, letterRow, "Every document could be read."), pager(letters, offset, LETTERS_SHOWN)])}
    </div>
  `;
  return { title: "Pipeline", body };
};
