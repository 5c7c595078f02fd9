export const kafkaSettings = {};
