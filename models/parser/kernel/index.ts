export * from "../../../operators/parser/kernel/index";
export { arcGradients, cellGradients } from "./gradients";
export { adamStep, dropOut, transpose } from "./training";
export { addAndNormalise, gelu } from "./transformer";
