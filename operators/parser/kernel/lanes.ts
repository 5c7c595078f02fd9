function sumOfLanes(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

function largestLane(lanes: v128): f32 {
  const halves = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** total + left · right */
function addProduct(total: v128, left: v128, right: v128): v128 {
  return f32x4.relaxed_madd(left, right, total);
}

/** The integers nearest to values · factor, which is below 2²². Adding 1.5 · 2²³ leaves them in a float's low bits. */
function rounded(values: v128, factor: v128): v128 {
  const rounder = f32x4.splat(12582912);
  return i32x4.sub(addProduct(rounder, values, factor), rounder);
}

/** The [5/4] Padé approximant, within 0.002 of tanh everywhere. */
function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.splat(3.6), f32x4.pmax(f32x4.splat(-3.6), value));
  const square = f32x4.mul(x, x);
  const above = addProduct(f32x4.splat(945), square, f32x4.add(square, f32x4.splat(105)));
  const below = addProduct(f32x4.splat(945), square, addProduct(f32x4.splat(420), square, f32x4.splat(15)));
  return f32x4.div(f32x4.mul(x, above), below);
}

function sigmoid(value: v128): v128 {
  const half = f32x4.splat(0.5);
  return addProduct(half, half, tanh(f32x4.mul(half, value)));
}

export { addProduct, largestLane, rounded, sigmoid, sumOfLanes, tanh };
