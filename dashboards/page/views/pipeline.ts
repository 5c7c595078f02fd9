import { html, nothing } from "lit-html";
import type { Backlog } from "../../../schemas/api.js";
import type { RowOf } from "../../queries/catalogue.js";
import { type Measure, metricChart, roleColour, spanOf } from "../charts/metrics.js";
import { menu } from "../parts/choices.js";
import { card, empty, facts, heading, swatch } from "../parts/layout.js";
import { pagedRows, pageOf, rows, when } from "../parts/lists.js";
import { dateTime, dotted, moment, number, plural } from "../parts/wording.js";
import { all, backlog, first, one, source } from "../server/queries.js";
import { here } from "../shell/address.js";
import type { View } from "../shell/screen.js";

type Role = Backlog[number] & Partial<RowOf<"roles">>;

const LETTERS_SHOWN = 8;
const LONGEST_SILENCE_MS = 120_000;
const PERIODS = new Map([
  ["15 minutes", 15],
  ["hour", 60],
  ["day", 1440],
  ["30 days", 43_200],
]);
const PURPOSES: Record<string, string> = {
  extract: "Reads documents",
  personas: "Learns personas",
  relations: "Learns relationships",
  sink: "Fills these tables",
};

const isLongAgo = (time?: string | null) => !time || Date.now() - Date.parse(time) > LONGEST_SILENCE_MS;

/** An idle role says nothing, so silence counts only while input waits. */
const isSilent = ({ since, lastActive }: Role) => since !== null && isLongAgo(since) && isLongAgo(lastActive);

function verdict(roles: Role[], documents: number): { colour: string; words: string } {
  const those = (test: (role: Role) => unknown) => roles.filter(test).map(({ role }) => role);
  const [failing, silent, behind] = [those(({ problem }) => problem), those(isSilent), those(({ lag }) => lag > 0)];
  if (failing.length > 0) return { colour: "var(--accent)", words: `Trouble in ${failing.join(" and ")}` };
  if (silent.length > 0) return { colour: "var(--accent)", words: `No sign of ${silent.join(" or ")}` };
  if (behind.length > 0) return { colour: "var(--busy)", words: `Catching up: ${behind.join(", ")}` };
  return documents > 0
    ? { colour: "var(--good)", words: "Up to date" }
    : { colour: "var(--faint)", words: "Waiting for documents" };
}

function roleCard(state: Role) {
  const { role, lag, since, lastActive, modelVersion, backend, details } = state;
  const problem = state.problem ?? (isSilent(state) && `Input has waited since ${moment(since!)}. Is it running?`);
  const known = {
    Input: lag > 0 ? `${number(lag)} behind` : "all read",
    "Last active": lastActive && moment(lastActive),
    Model: modelVersion && `version ${modelVersion}`,
    "Runs on": backend,
    State: details?.state,
  };
  return card(3, html`${swatch(roleColour(role))}${role}`, PURPOSES[role], [
    facts(known),
    problem ? html`<p class="problem">${problem}</p>` : nothing,
  ]);
}

const MEASURES: Array<Omit<Measure, "steps"> & { name: string; note: string }> = [
  {
    name: "documents",
    title: "Throughput",
    note: "Documents a second, in the colours of the roles above.",
    value: (step) => step.perSecond,
    zero: true,
  },
  {
    name: "lag",
    title: "Lag",
    note: "Input that each role has still to read. It should return to zero.",
    isLevel: true,
    value: (step) => step.peak,
    zero: true,
  },
  {
    name: "latencyMs",
    title: "Latency",
    note: "Seconds from a document's arrival until each role had dealt with it.",
    value: (step) => step.peak / 1000,
    zero: true,
  },
  {
    name: "perplexity",
    title: "Perplexity",
    note: "The lower, the better the persona model explains the text. New kinds of text raise it.",
    isLevel: true,
    value: (step) => step.mean,
    zero: false,
  },
];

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
  ${when(time)}
`;

const letterRow = ({ time, kind, document, cause }: RowOf<"dead-letters">) => html`
  <div class="named"><b>${document}</b><span class="muted small">${kind}: ${cause}</span></div>
  ${when(time)}
`;

/** All that this view says is about the present, so none of it is left standing. */
const notAnswering = (lastAnswer: Date) => (cause: string) =>
  heading(
    "Pipeline",
    html`${swatch("var(--accent)")}Not answering`,
    `${cause} Its last answer was at ${dateTime(lastAnswer)}. Check that the engine is running. This page keeps trying.`,
  );

export const pipelineView: View = async (values) => {
  const last = PERIODS.has(values.last!) ? values.last! : "day";
  const from = Date.now() - 60_000 * PERIODS.get(last)!;
  const [waiting, reports, totals, measures, rounds, letters] = await Promise.all([
    backlog(),
    all("roles", {}),
    one("totals", {}),
    Promise.all(MEASURES.map(async (each) => ({ ...each, steps: await all("metrics", { name: each.name, from }) }))),
    first(8, "training-rounds", {}),
    pageOf(source("dead-letters", {}), LETTERS_SHOWN),
  ]);
  const roles = waiting.map((now) => ({ ...reports.find(({ role }) => role === now.role), ...now }));
  const lagNow = new Map(waiting.map(({ role, lag }) => [role, lag]));
  const metricCard = (measure: (typeof measures)[number]) =>
    card(
      6,
      measure.title,
      measure.note,
      measure.steps.length > 0
        ? metricChart({ ...measure, now: measure.name === "lag" ? lagNow : undefined }, spanOf(measures))
        : empty("Nothing was measured in this period."),
    );
  const { colour, words } = verdict(roles, totals.works + totals.deadLetters);
  const periods = [...PERIODS.keys()].map((name) => ({ name, href: here({ last: name }), chosen: name === last }));
  const lede = `${plural(totals.works, "document")} read, ${totals.deadLetters === 0 ? "none" : number(totals.deadLetters)} unreadable.`;
  const body = html`
    ${heading("Pipeline", html`${swatch(colour)}${words}`, lede, menu("The last", periods))}
    <div class="grid">${roles.map(roleCard)}</div>
    <div class="grid">
      ${measures.map(metricCard)}
      ${card(6, "Training rounds", "Of the model of relations.", rows(rounds, roundRow, "No round has ended yet."))}
      ${card(6, "Dead letters", "Documents that could not be read. Mend one, and ingest it again.", pagedRows(letters, letterRow, "There are none."))}
    </div>
  `;
  return { title: "Pipeline", body, whenStale: notAnswering(new Date()) };
};
