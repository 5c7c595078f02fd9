export { pairFeatures, scoreArcs } from "./arcs";
export { advanceCells } from "./cells";
export { loadHalves, storeHalves } from "./halves";
export { multiply, pack } from "./multiply";
export { addRows, bestColumns, gatherRows } from "./rows";
export { bestTree } from "./tree";

/** Memory from here on is the caller's to lay out. Addresses and strides are in bytes, widths in floats. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
