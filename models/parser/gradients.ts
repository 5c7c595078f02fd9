import type { Layout } from "../../operators/parser/layout.js";
import { addressOf, directionOf, type LayerTrace } from "../../operators/parser/network.js";
import { rowsOf, type Matrix } from "../../operators/parser/workspace.js";
import type { TrainingSpace } from "./training-space.js";

/** `affine` in reverse: adds to `ofWeights`, and returns the gradient of the input's columns from `first` on. */
export function affineGradients(
  space: TrainingSpace,
  weights: Matrix,
  ofWeights: Matrix,
  input: Matrix,
  ofOutput: Matrix,
  first = 0,
): Matrix {
  space.addOuterProducts(ofWeights, input, ofOutput);
  return space.product(ofOutput, space.transposed(rowsOf(weights, first, input.columns - first)));
}

/** `Network.recur` in reverse: adds to `ofRecurrent`, and turns the trace's gates into their gradients. */
export function recurrentGradients(
  space: TrainingSpace,
  recurrent: Matrix[],
  ofRecurrent: Matrix[],
  trace: LayerTrace,
  ofBothStates: Matrix,
  layout: Layout,
): void {
  layout.directions.forEach((steps, direction) => {
    const gates = directionOf(trace.gates, direction);
    const cells = directionOf(trace.cells, direction);
    const states = directionOf(trace.states, direction);
    const ofStates = directionOf(ofBothStates, direction);
    const backwards = space.pack(space.transposed(recurrent[direction]!));
    const carry = space.zeros(layout.sentences.length, trace.cells.columns);
    const statesBefore = space.zeros(states.rows, states.columns);
    for (const { first, count, previous, carried } of steps.toReversed()) {
      space.kernel.cellGradients(
        addressOf(gates, first),
        addressOf(cells, previous),
        addressOf(cells, first),
        addressOf(ofStates, first),
        carry.address,
        count,
        carried,
        states.columns,
      );
      const ofPrevious = rowsOf(ofStates, previous, carried);
      space.multiply(rowsOf(gates, first, carried), backwards, ofPrevious, ofPrevious);
      for (let row = 0; row < carried; row++) space.copyRow(states, previous + row, statesBefore, first + row);
    }
    space.addOuterProducts(ofRecurrent[direction]!, statesBefore, gates);
  });
}
