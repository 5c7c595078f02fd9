export const pronounWeights: Record<string, number[]> = Object.fromEntries(
  Object.entries({
    nobody: -3,
    "gender<-2": -5,
    "gender<-0.4": -2,
    "gender<4": 1,
    "gender+": 1,
    "sentences<1": 2,
    "sentences<2": 1,
    "rank<1": 1,
    "sentencesSinceSubject<1": 1,
    "sentencesSinceSubject<2": 1,
    coargument: -6,
    possessed: -6,
    clauseSubject: 1,
    bindsReflexive: 5,
    unnamedOnce: -1.5,
  }).map(([k, v]) => [k, [v, v, v]]),
);
