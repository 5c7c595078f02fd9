export const personaSettings = {};
