export const relationSettings = {};
