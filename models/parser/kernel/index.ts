export { pairFeatures, scoreArcs } from "../../../operators/parser/kernel/arcs";
export { advanceCells } from "../../../operators/parser/kernel/cells";
export { firstFreeAddress } from "../../../operators/parser/kernel/index";
export { addRows, bestColumns, gatherRows } from "../../../operators/parser/kernel/rows";
export { bestTree } from "../../../operators/parser/kernel/tree";
export { arcGradients, cellGradients } from "./gradients";
export { multiply, pack } from "./multiply";
export { adamStep, dropOut, transpose } from "./training";
export { addAndNormalise, gelu } from "./transformer";
