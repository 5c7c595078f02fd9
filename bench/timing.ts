export async function secondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function medianSeconds(repeats: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < repeats) times.push(await secondsOf(work));
  return times.sort((a, b) => a - b)[repeats >> 1]!;
}

/** Of this process so far, in all its threads. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
