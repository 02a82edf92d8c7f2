// Exact coordinates. Each is a BigInt that counts units of 2^-PRECISION, finer than any level.
// A float appears only as the ratio of two lengths.

export const PRECISION = 5200;
export const ONE = 1n << BigInt(PRECISION);

/**
 * The low edge of a cell of `level`.
 *
 * @param {bigint} cell
 *
 * @param {number} level
 */
export function edgeOf(cell, level) {
  return cell << BigInt(PRECISION - level);
}

/**
 * The cell of `level` that holds a coordinate.
 *
 * @param {bigint} value
 *
 * @param {number} level
 */
export function cellAt(value, level) {
  return value >> BigInt(PRECISION - level);
}

/**
 * The nearest edge of a cell of `level`.
 *
 * @param {bigint} value
 *
 * @param {number} level
 */
export function rounded(value, level) {
  return edgeOf((cellAt(value, level + 1) + 1n) >> 1n, level);
}

/** @param {bigint} length @param {number} factor */
export function times(length, factor) {
  return (length * BigInt(Math.round(factor * 2 ** 60))) >> 60n;
}

/** @param {bigint} length @param {bigint} unit */
export function ratio(length, unit) {
  return Number((length << 60n) / unit) / 2 ** 60;
}

/**
 * The first level, perhaps negative, whose cells are no longer than this.
 *
 * @param {bigint} length
 */
export function levelWithin(length) {
  const digits = length.toString(16);
  const bits = 4 * (digits.length - 1) + 32 - Math.clz32(parseInt(digits[0], 16));
  return PRECISION + 1 - bits;
}

/**
 * The level, whole or not, whose cells are this long.
 *
 * @param {bigint} length
 */
export function levelOf(length) {
  const level = levelWithin(length);
  return level - Math.log2(ratio(length, edgeOf(1n, level)));
}

/** @template {number | bigint} T @param {T} value @param {T} low @param {T} high @returns {T} */
export function clamped(value, low, high) {
  return value < low ? low : value > high ? high : value;
}

/**
 * The multiple of the largest power of two in a range.
 *
 * @param {bigint} low
 *
 * @param {bigint} high
 */
export function simplestBetween(low, high) {
  if (low <= 0n && 0n <= high) return 0n;
  const level = levelWithin((low - 1n) ^ high);
  return edgeOf(cellAt(high, level), level);
}
