import { html } from "lit-html";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { INVERSE_KIND, type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { RowOf } from "../../queries/catalogue.js";
import { to } from "../shell/address.js";
import { chip, swatch } from "./layout.js";
import { named } from "./lists.js";
import { capitalised, dotted, plural } from "./wording.js";

export type Pair = RowOf<"network">;
type LikelyKind = Pair["kinds"][number];

/** Thirteen kinds are too many colours, so they are drawn in groups. */
export const GROUPS = {
  family: ["parent", "child", "sibling", "relative"],
  love: ["spouse", "lover"],
  friends: ["friend"],
  enemies: ["enemy"],
  authority: ["superior", "subordinate", "teacher", "student"],
  colleagues: ["colleague"],
  unclear: [],
} satisfies Record<string, KindName[]>;

export type Group = keyof typeof GROUPS;

export const groupOf = (kind: string | undefined): Group =>
  (Object.keys(GROUPS) as Group[]).find((group) => (GROUPS[group] as string[]).includes(kind!)) ?? "unclear";

export const colourOfKind = (kind: string | undefined): string => `var(--${groupOf(kind)})`;

/** What goes without saying once a closer kind is said. */
const IMPLIED_BY: Record<string, string[]> = {
  relative: ["parent", "child", "sibling", "spouse"],
  lover: ["spouse"],
  colleague: ["superior", "subordinate"],
};

const PRECEDENCE: Partial<Record<Group, number>> = { family: -1, love: -1, colleagues: 1 };

/** The kinds that can be stated, the most telling first. */
export function statedKinds<Kind extends LikelyKind>(kinds: Kind[]): Kind[] {
  const probable = kinds.filter(({ probability }) => probability >= PROBABLE);
  const precedence = ({ kind }: Kind) => PRECEDENCE[groupOf(kind)] ?? 0;
  return probable
    .filter(({ kind }) => !probable.some((closer) => IMPLIED_BY[kind]?.includes(closer.kind)))
    .toSorted((a, b) => precedence(a) - precedence(b));
}

export const mainKindOf = ({ kinds }: Pick<Pair, "kinds">): string | undefined => statedKinds(kinds)[0]?.kind;

export const groupsIn = (pairs: Array<Pick<Pair, "kinds">>): Group[] =>
  (Object.keys(GROUPS) as Group[]).filter((group) => pairs.some((pair) => groupOf(mainKindOf(pair)) === group));

/** For a chart whose dots are these pairs. */
export const groupKey = (pairs: Array<Pick<Pair, "kinds">>) =>
  html`<ul class="key small">
    ${groupsIn(pairs).map((group) => html`<li>${swatch(`var(--${group})`)}${group}</li>`)}
  </ul>`;

export const JUNIOR_KINDS = ["child", "subordinate", "student"];

/** So that a pair reads "parent and child", and never "child and parent". */
export function seniorFirst<Each extends Pair>(pair: Each): Each {
  if (!JUNIOR_KINDS.includes(mainKindOf(pair)!)) return pair;
  const { subject, object, subjectName, objectName } = pair;
  const kinds = pair.kinds.map((each) => ({ ...each, kind: INVERSE_KIND[each.kind as KindName] }));
  return { ...pair, subject: object, object: subject, subjectName: objectName, objectName: subjectName, kinds };
}

const coupleOf = ({ subject, object }: Pair) => JSON.stringify([subject, object].toSorted());

/** Where a part of the story shows too little, two keep what they are in the whole. Love and enmity have their times. */
export function withStandingKinds(pairs: Pair[], overall: Pair[]): Pair[] {
  const wholes = new Map(overall.map((pair) => [coupleOf(pair), pair]));
  return pairs.map((pair) => {
    const whole = wholes.get(coupleOf(pair));
    if (!whole || mainKindOf(pair)) return pair;
    const kinds = whole.kinds.filter(({ kind }) => !["love", "enemies"].includes(groupOf(kind)));
    return { ...whole, bigrams: pair.bigrams, interactions: pair.interactions, warmth: pair.warmth, kinds };
  });
}

export const pairName = ({ subjectName, objectName }: Pick<Pair, "subjectName" | "objectName">): string =>
  `${subjectName} & ${objectName}`;

export const contactOf = ({ bigrams, interactions }: Pick<Pair, "bigrams" | "interactions">) => bigrams + interactions;

export const basisOf = ({ bigrams, interactions }: Pick<Pair, "bigrams" | "interactions">): string =>
  dotted(bigrams > 0 && plural(bigrams, "exchange"), interactions > 0 && plural(interactions, "interaction"));

const NO_KIND = "no clear relationship";

export const kindsInWords = ({ kinds }: Pick<Pair, "kinds">): string =>
  statedKinds(kinds)
    .map(({ kind }) => pairPhraseOf(kind))
    .join(", ") || NO_KIND;

export function kindChips({ kinds }: Pick<Pair, "kinds">) {
  const chips = statedKinds(kinds).map(({ kind }) => chip(colourOfKind(kind), pairPhraseOf(kind)));
  if (chips.length === 0) return html`<span class="muted small">${capitalised(NO_KIND)}</span>`;
  return html`<span class="chips">${chips.slice(0, 2)}</span>`;
}

export function pairRow(given: Pair) {
  const pair = seniorFirst(given);
  return [named(to.pair(pair), pairName(pair), basisOf(pair)), kindChips(pair)];
}
