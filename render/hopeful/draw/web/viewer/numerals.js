// Exact coordinates as text, in the command line's forms: -2, 0.375, 3/8, 1e30, 1+2^-200.

import { ONE, PRECISION, edgeOf, levelWithin } from "./exact.js";

const TERM =
  /^([-+]?)\s*(?:2\^(-?\d{1,4})|(\d{1,2500})\/(\d{1,2500})|(?=\.?\d)(\d{0,2500})(?:\.(\d{0,2500}))?(?:e([-+]?\d{1,3}))?)\s*(?=[-+]|$)/;
const SHORT_FRACTION = 16;
const SMALL_DENOMINATOR = 1n << 24n;
/** What the last digits of a few coordinates can add up to. */
const ROUNDING = 1n << 64n;

/**
 * Throws a RangeError if the text is no number.
 *
 * @param {string} text
 */
export function parseNumber(text) {
  let rest = text.trim().toLowerCase().replaceAll("−", "-");
  let total = 0n;
  do {
    const term = TERM.exec(rest);
    if (!term) throw new RangeError("a coordinate is not a number");
    total += term[1] === "-" ? -termValue(term) : termValue(term);
    rest = rest.slice(term[0].length);
  } while (rest);
  return total;
}

/** @param {RegExpExecArray} term */
function termValue([, , power, above, below, whole, decimals = "", exponent = "0"]) {
  if (power) return ONE << BigInt(power);
  if (above && /^0+$/.test(below)) throw new RangeError("a coordinate divides by zero");
  if (above) return (ONE * BigInt(above)) / BigInt(below);
  const digits = ONE * BigInt(whole + decimals);
  const tens = BigInt(Number(exponent) - decimals.length);
  return tens < 0n ? digits / 10n ** -tens : digits * 10n ** tens;
}

/**
 * An integer, or a fraction in lowest terms.
 *
 * @param {bigint} value
 */
export function fractionText(value) {
  const level = value ? Math.max(0, levelWithin(value & -value)) : 0;
  const above = value >> BigInt(PRECISION - level);
  return level ? `${above}/${1n << BigInt(level)}` : `${above}`;
}

/**
 * The fraction with a small denominator that was rounded to this, if there is one.
 *
 * @param {bigint} value
 */
export function smallFractionText(value) {
  // The convergents of its continued fraction.
  let [rest, divisor] = [value < 0n ? -value : value, ONE];
  let [above, below, lastAbove, lastBelow] = [1n, 0n, 0n, 1n];
  while (below < SMALL_DENOMINATOR) {
    if (divisor < ROUNDING)
      return `${value < 0n && above ? "-" : ""}${above}${below > 1n ? `/${below}` : ""}`;
    const whole = rest / divisor;
    [rest, divisor] = [divisor, rest % divisor];
    [above, lastAbove] = [whole * above + lastAbove, above];
    [below, lastBelow] = [whole * below + lastBelow, below];
  }
  return null;
}

/**
 * A fraction, or a sum like 3/2+2^-200 where that is shorter.
 *
 * @param {bigint} value
 */
export function shortText(value) {
  const fraction = fractionText(value);
  let [rest, powers] = [value, ""];
  const unit = edgeOf(1n, 8);
  if (fraction.length <= SHORT_FRACTION) return fraction;
  while (rest % unit && powers.length < fraction.length) {
    // Adding or removing the lowest bit, whichever clears the next one too, takes fewest terms.
    const bit = rest & -rest;
    const adds = !(rest & (bit << 1n));
    powers = `${adds ? "+" : "-"}2^-${levelWithin(bit)}${powers}`;
    rest += adds ? -bit : bit;
  }
  const sum = rest ? fractionText(rest) + powers : powers.replace(/^\+/, "");
  return sum.length < fraction.length ? sum : fraction;
}

/**
 * For reading: real minus signs and raised exponents.
 *
 * @param {string} text
 */
export function typeset(text) {
  /** @param {string} sign */
  const raised = (sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)];
  return text
    .replace(/\^(-?\d+)/g, (_, exponent) => [...exponent].map(raised).join(""))
    .replace(/(?<=\S)[-+]/g, "\u00a0$&\u00a0")
    .replaceAll("-", "−");
}
