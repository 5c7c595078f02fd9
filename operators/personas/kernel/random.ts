/** Each vector is the sum of the weights so far, lane by lane. */
export const runningSums = memory.data(1024, 16);
const chosenVectors = memory.data(16, 16);
let state: u64 = 0;

export function seed(value: u32): void {
  state = (<u64>value + 1) * <u64>0x9e3779b1 * <u64>0x85ebca6b;
}

/** In [0, 1), from the top bits of Knuth's 64-bit linear congruential generator. */
export function uniform(): f32 {
  state = state * (((<u64>0x5851f42d) << 32) | 0x4c957f2d) + (((<u64>0x14057b7e) << 32) | 0xf767814f);
  return <f32>(<i32>(state >> 41)) * <f32>(1.0 / 8388608);
}

/** Draws an index in proportion to its weight. */
export function draw(weights: usize, bytes: usize): i32 {
  let sums = f32x4.splat(0);
  for (let lane: usize = 0; lane < bytes; lane += 16) {
    sums = f32x4.add(sums, v128.load(weights + lane));
    v128.store(lane, sums, runningSums);
  }
  return drawFromRunningSums(bytes);
}

/** The same from `runningSums`, without a branch: it draws one of the four lanes, and a place within each. */
export function drawFromRunningSums(bytes: usize): i32 {
  const sums = v128.load(runningSums + bytes - 16);
  // By way of memory, or V8 would work it out again in each pass of the loop.
  v128.store(chosenVectors, f32x4.mul(sums, f32x4.splat(inline.always(uniform()))));
  const targets = v128.load(chosenVectors);
  let passed = i32x4.splat(0);
  // No target reaches the last sum, so whole pairs of vectors cover all that it can pass.
  for (let lane: usize = 0, end = bytes - 16; lane < end; lane += 32) {
    const first = f32x4.le(v128.load(lane, runningSums), targets);
    passed = i32x4.sub(passed, i32x4.add(first, f32x4.le(v128.load(lane, runningSums + 16), targets)));
  }
  v128.store(chosenVectors, passed);

  const one = f32x4.extract_lane(sums, 0);
  const two = one + f32x4.extract_lane(sums, 1);
  const three = two + f32x4.extract_lane(sums, 2);
  const target = inline.always(uniform()) * (three + f32x4.extract_lane(sums, 3));
  const chosenLane = i32(target >= one) + i32(target >= two) + i32(target >= three);
  return (load<i32>(chosenVectors + ((<usize>chosenLane) << 2)) << 2) + chosenLane;
}
