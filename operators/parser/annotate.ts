import type { Layout } from "./layout.js";
import { addressOf, type Network } from "./network.js";
import type { Word } from "./sentence.js";
import { personColumn } from "./weights.js";
import { columnsOf, rowsOf, rowStart, type Matrix } from "./workspace.js";

function bestHeads(network: Network, outputs: Matrix, layout: Layout): Matrix {
  const { space } = network;
  const heads = space.matrix(outputs.rows, 1);
  for (const { first, count } of layout.sentences) {
    space.scoped(() => {
      const scores = network.scoreArcs(rowsOf(outputs, first, count));
      space.kernel.bestTree(scores.address, count, space.matrix(3 * count, count).address, addressOf(heads, first));
    });
  }
  return heads;
}

/** Fills in all but the lemma of a batch's words, in reading order, given the first layer's gates in step order. */
export function annotate(network: Network, firstGates: Matrix, layout: Layout, words: readonly Word[]): void {
  const { space, model } = network;
  const { floats, integers } = space;
  let { states } = network.recur(0, firstGates, layout);
  for (let layer = 1; layer < model.shape.layers; layer++) {
    states = network.recur(layer, network.gates[layer]!(states, firstGates), layout).states;
  }
  const outputs = network.outputs(space.gather(states, layout.stepRowOfWord));
  const heads = bestHeads(network, outputs, layout);
  const relations = network.relations(network.pairFeatures(outputs, heads, layout));
  const person = personColumn(model.shape);
  const bestTags = space.bestColumns(columnsOf(outputs, person + 1, model.tags.length));
  const bestRelations = space.bestColumns(columnsOf(relations, 1, model.relations.length - 1));
  for (const { first, count } of layout.sentences) {
    for (let row = first; row < first + count; row++) {
      const word = words[row]!;
      const tags = model.tags[bestTags[row]!]!;
      const head = integers[rowStart(heads, row)]!;
      const isRoot = head === row - first;
      word.tag = tags[0];
      word.fineTag = tags[1];
      word.head = isRoot ? -1 : head;
      word.relation = model.relations[isRoot ? 0 : 1 + bestRelations[row]!]!;
      word.person = 1 / (1 + Math.exp(-floats[rowStart(outputs, row) + person]!));
    }
  }
}
