import { html, nothing, svg } from "lit-html";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { basisOf, contactOf, type Group, GROUPS, groupOf, groupsIn, kindsInWords, mainKindOf } from "../parts/kinds.js";
import { type Pair, pairName, seniorFirst } from "../parts/kinds.js";
import { to } from "../shell/address.js";
import { fitted } from "./chart.js";
import { largestParts, linksAmong, seat } from "./ring-layout.js";

type Point = { x: number; y: number };
type Node = Point & { character: string; name: string; radius: number; angle: number };

const NARROW = 480;
const LETTER_WIDTH = 6.4;
const SHORT_NAME = 12;
/** The arrow says the rest, and a longer label would lie across other links. */
const SENIORS: Record<string, string> = { parent: "parent", superior: "boss", teacher: "teacher" };

const mix = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** At most two lines, so that a name fits beside the ring on a phone. */
function linesOf(name: string, longest: number): string[] {
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const cut = spaces.toSorted((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2))[0];
  const lines =
    name.length <= Math.min(SHORT_NAME, longest) || cut === undefined
      ? [name]
      : [name.slice(0, cut), name.slice(cut + 1)];
  return lines.map((line) => (line.length > longest ? `${line.slice(0, longest - 1)}…` : line));
}

/** Dims the links that are not this character's. */
const spotlight = (character?: string) => (event: Event) => {
  for (const link of (event.target as Element).closest("svg")!.querySelectorAll<SVGElement>(".link")) {
    const { subject, object } = link.dataset;
    link.classList.toggle("dim", character !== undefined && character !== subject && character !== object);
  }
};

function nodeMark({ character, name, x, y, radius, angle }: Node, scope: string, width: number) {
  const lines = linesOf(name, Math.min(22, Math.floor((width / 2 - Math.abs(x)) / LETTER_WIDTH) - 1));
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const isBeside = Math.abs(across) > 0.15;
  const anchor = isBeside ? (across > 0 ? "start" : "end") : "middle";
  const left = x + (radius + 5) * (isBeside ? across : 0);
  const top = y + down * (radius + 4 + 7 * lines.length) - 7 * lines.length + 11;
  const [show, hide] = [spotlight(character), spotlight()];
  return svg`<a class="node" href=${to.character({ scope, character })} aria-label=${name}
      @pointerenter=${show} @focus=${show} @pointerleave=${hide} @blur=${hide}>
    <circle cx=${x} cy=${y} r=${radius} />
    ${lines.map((line, index) => svg`<text x=${left} y=${top + 14 * index} text-anchor=${anchor}>${line}</text>`)}
  </a>`;
}

/** Neighbours are joined by a short arc, and those across the ring by a nearly straight line. */
function curveOf(from: Node, end: Node) {
  const apart = Math.acos(Math.cos(from.angle - end.angle)) / Math.PI;
  const control = mix(mix(from, end, 0.5), { x: 0, y: 0 }, 0.22 + 0.4 * apart);
  const at = (share: number) => mix(mix(from, control, share), mix(control, end, share), share);
  return { path: `M${from.x},${from.y} Q${control.x},${control.y} ${end.x},${end.y}`, at };
}

/** Gives a label the first of its spots that covers neither another label nor a character. */
function labelPlacer(nodes: Node[]) {
  const taken = nodes.map(({ x, y, radius }) => ({ x, y, reach: radius }));
  return (text: string, spots: Point[]): Point | undefined => {
    const reach = (text.length * LETTER_WIDTH) / 2;
    const isFree = ({ x, y }: Point) =>
      taken.every((other) => Math.abs(other.x - x) > other.reach + reach || Math.abs(other.y - y) > 17);
    const spot = spots.find(isFree);
    if (spot) taken.push({ ...spot, reach });
    return spot;
  };
}

function linkMarks(links: Pair[], nodes: Node[]) {
  const busiest = Math.max(1, ...links.map(contactOf));
  const nodeOf = (key: string) => nodes.find(({ character }) => character === key)!;
  const place = labelPlacer(nodes);
  const marks = links.map((pair) => {
    const kind = mainKindOf(pair);
    const group = groupOf(kind);
    const { path, at } = curveOf(nodeOf(pair.subject), nodeOf(pair.object));
    // The colour says all there is to say of the other groups.
    const isLabelled = kind && (group === "family" || group === "love" || links.length <= 12);
    const text = isLabelled ? (SENIORS[kind] ?? pairPhraseOf(kind)) : "";
    const spot = text ? place(text, [0.5, 0.35, 0.65].map(at)) : undefined;
    const [tail, head] = [at(0.78), at(0.8)];
    const turn = (180 * Math.atan2(head.y - tail.y, head.x - tail.x)) / Math.PI;
    const width = 1.4 + 4 * Math.sqrt(contactOf(pair) / busiest);
    const hasSenior = kind !== undefined && kind in SENIORS;
    const link = (
      content: unknown,
    ) => svg`<a class="link ${group}" style="--colour: var(--${group})" href=${to.pair(pair)} tabindex="-1"
      data-subject=${pair.subject} data-object=${pair.object}>
      <title>${`${pairName(pair)}: ${kindsInWords(pair)}\n${basisOf(pair)}`}</title>${content}</a>`;
    return {
      order: Object.keys(GROUPS).indexOf(group),
      line: link(svg`<path class="reach" d=${path} /><path class="line" d=${path} stroke-width=${width} />
        ${hasSenior ? svg`<path class="arrow" d="M6,0 L-5,5.5 L-5,-5.5Z" transform="translate(${head.x} ${head.y}) rotate(${turn})" />` : nothing}`),
      label: spot ? link(svg`<text x=${spot.x} y=${spot.y + 4}>${text}</text>`) : nothing,
    };
  });
  return [marks.toSorted((a, b) => b.order - a.order).map(({ line }) => line), marks.map(({ label }) => label)];
}

const keyEntry = (group: Group) =>
  html`<li class="link ${group}" style="--colour: var(--${group})">
    <svg width="24" height="8" aria-hidden="true"><path class="line" d="M2,4 H22" stroke-width="3" /></svg>${group}
  </li>`;

/** `overall` is the same network over the whole story. It gives the characters their seats. */
export function networkChart(pairs: Pair[], overall = pairs) {
  return fitted("The main characters, and what they are to each other", [pairs, overall], (width) => {
    const cast = largestParts(pairs, width < NARROW ? 10 : 14);
    const links = linksAmong(cast, pairs).map(seniorFirst);
    const regulars = largestParts(overall, 20);
    const seats = seat([...regulars.keys()], linksAmong(regulars, overall));
    const linked = [...cast.keys()].filter((each) =>
      links.some(({ subject, object }) => [subject, object].includes(each)),
    );
    const ring = seat(
      linked,
      links,
      seats.filter((each) => linked.includes(each)),
    );

    const height = Math.min(100 + 55 * ring.length, width < NARROW ? 420 : 500);
    const [across, down] = [Math.min(width / 2 - 72, 0.52 * height), height / 2 - 52];
    const names = new Map(
      links.flatMap((pair) => [
        [pair.subject, pair.subjectName],
        [pair.object, pair.objectName],
      ]),
    );
    const largest = Math.max(1, ...cast.values());
    const nodes = ring.map((character, index): Node => {
      const angle = 2 * Math.PI * (index / ring.length - 0.25);
      const radius = 4 + 7 * Math.sqrt(cast.get(character)! / largest);
      return {
        character,
        name: names.get(character)!,
        angle,
        radius,
        x: across * Math.cos(angle),
        y: down * Math.sin(angle),
      };
    });
    return html`<svg
        class="network"
        width=${width}
        height=${height}
        viewBox="${-width / 2} ${-height / 2} ${width} ${height}"
      >
        ${linkMarks(links, nodes)}${nodes.map((node) => nodeMark(node, pairs[0]!.series, width))}
      </svg>
      <ul class="key small">
        ${groupsIn(links).map(keyEntry)}
      </ul>`;
  });
}
