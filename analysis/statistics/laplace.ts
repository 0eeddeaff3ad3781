// Laplace's approximation to a mixed logistic likelihood, with its exact gradient.
//
// A person's intercept and slope are θ = β + L u, with L = [[l00, 0], [l10, l11]] and u standard normal. Their log
// likelihood has gradient g and information H in θ. With M = I + LᵀHL, they contribute ℓ(θ) − ½|u|² − ½ log|M| at
// the best u. All matrices are 2 × 2 and written out, since this runs for every person at every step.
import type { Design } from './design.ts';
import type { Slope } from './maximise.ts';
import type { Tally } from './tally.ts';

export interface Marginal extends Slope {
  /** The information on β with the variances held fixed: entries 00, 01 and 11. */
  information: [number, number, number];
}

/** Once u moves less than this, the rest of the way is taken to first order. */
const CLOSE = 1e-5;
const MAX_STEPS = 200;

/** Products of a few such odds stay finite. */
const cappedExp = (logOdds: number): number => Math.exp(Math.max(-300, Math.min(300, logOdds)));

/** One person's log likelihood, with g, H and the derivatives t of H. Digits count the powers of the predictor. */
class Moments {
  value = 0;
  g0 = 0;
  g1 = 0;
  h0 = 0;
  h1 = 0;
  h2 = 0;
  t0 = 0;
  t1 = 0;
  t2 = 0;
  t3 = 0;

  /** For each slot, the odds against its answer at `sharedSlope` and an intercept of 0. */
  private readonly slotOdds: Float64Array;
  private sharedSlope = Number.NaN;

  constructor(
    private readonly tally: Tally,
    private readonly features: Float64Array,
  ) {
    this.slotOdds = new Float64Array(tally.totals.length);
  }

  /** Where everyone has one slope, this saves an exponential for every answer. */
  shareSlope(b: number): void {
    const { slotOdds, features } = this;
    for (let one = 1; one < slotOdds.length; one += 2) {
      slotOdds[one] = cappedExp(-b * features[2 * one + 1]);
      slotOdds[one - 1] = 1 / slotOdds[one];
    }
    this.sharedSlope = b;
  }

  measure(person: number, a: number, b: number): void {
    const { features, slotOdds } = this;
    const { starts, slots, counts } = this.tally;
    const shared = b === this.sharedSlope;
    const interceptOdds = Float64Array.of(cappedExp(a), cappedExp(-a));
    let value = 0;
    let g0 = 0;
    let g1 = 0;
    let h0 = 0;
    let h1 = 0;
    let h2 = 0;
    let t0 = 0;
    let t1 = 0;
    let t2 = 0;
    let t3 = 0;
    // Single answers are multiplied up, which saves a logarithm each.
    let product = 1;
    for (let entry = starts[person], end = starts[person + 1]; entry < end; entry++) {
      const slot = slots[entry];
      const n = counts[entry];
      const x = features[2 * (slot | 1) + 1];
      const sign = 2 * (slot & 1) - 1;
      const oddsAgainst = shared ? slotOdds[slot] * interceptOdds[slot & 1] : cappedExp(-sign * (a + b * x));
      const given = 1 / (1 + oddsAgainst);
      const other = oddsAgainst * given;
      if (n > 1) value += n * Math.log(given);
      else product *= given;
      if (product < 1e-40) {
        value += Math.log(product);
        product = 1;
      }
      const residual = sign * n * other;
      const w = n * given * other;
      const t = sign * w * (other - given);
      g0 += residual;
      g1 += residual * x;
      h0 += w;
      h1 += w * x;
      h2 += w * x * x;
      t0 += t;
      t1 += t * x;
      t2 += t * x * x;
      t3 += t * x * x * x;
    }
    Object.assign(this, { value: value + Math.log(product), g0, g1, h0, h1, h2, t0, t1, t2, t3 });
  }
}

/** The log likelihood as a function of [β0, β1, l00], or of [β0, β1, l00, l10, l11] where slopes differ too. */
export function marginalLikelihood(tally: Tally, { features }: Design): (at: number[]) => Marginal {
  const moments = new Moments(tally, features);
  // Each person's last quadratic, as H and Hθ + g, predicts their next best u.
  const last = new Float64Array(5 * tally.people);

  return (at) => {
    const [beta0, beta1, l00, l10 = 0, l11 = 0] = at;
    const gradient = [0, 0, 0, 0, 0];
    const information: Marginal['information'] = [0, 0, 0];
    let value = 0;
    if (at.length === 3) moments.shareSlope(beta1);

    for (let person = 0; person < tally.people; person++) {
      let [h0, h1, h2, g0, g1] = last.subarray(5 * person, 5 * person + 5);
      g0 -= h0 * beta0 + h1 * beta1;
      g1 -= h1 * beta0 + h2 * beta1;
      let [u0, u1, du0, du1, i00, i01, i11, determinant] = [0, 0, 0, 0, 0, 0, 0, 1];
      let height = -Infinity;
      for (let steps = 0; ; steps++) {
        const m00 = 1 + l00 * l00 * h0 + 2 * l00 * l10 * h1 + l10 * l10 * h2;
        const m01 = l11 * (l00 * h1 + l10 * h2);
        const m11 = 1 + l11 * l11 * h2;
        determinant = m00 * m11 - m01 * m01;
        [i00, i01, i11] = [m11 / determinant, -m01 / determinant, m00 / determinant];
        const r0 = l00 * g0 + l10 * g1 - u0;
        const r1 = l11 * g1 - u1;
        du0 = i00 * r0 + i01 * r1;
        du1 = i01 * r0 + i11 * r1;
        if (steps > 0 && Math.abs(du0) + Math.abs(du1) < CLOSE) {
          height += (du0 * r0 + du1 * r1) / 2;
          break;
        }
        for (; ; du0 /= 2, du1 /= 2, steps++) {
          if (steps > MAX_STEPS) {
            last.fill(0);
            return { value: -Infinity, gradient, information };
          }
          const [v0, v1] = [u0 + du0, u1 + du1];
          moments.measure(person, beta0 + l00 * v0, beta1 + l10 * v0 + l11 * v1);
          const reached = moments.value - (v0 * v0 + v1 * v1) / 2;
          if (reached < height - 1e-12 * Math.abs(height)) continue;
          [u0, u1, height] = [v0, v1, reached];
          break;
        }
        ({ h0, h1, h2, g0, g1 } = moments);
      }

      const [theta0, theta1] = [beta0 + l00 * u0, beta1 + l10 * u0 + l11 * u1];
      last.set([h0, h1, h2, h0 * theta0 + h1 * theta1 + g0, h1 * theta0 + h2 * theta1 + g1], 5 * person);
      const [d0, d1] = [l00 * du0, l10 * du0 + l11 * du1];
      g0 -= h0 * d0 + h1 * d1;
      g1 -= h1 * d0 + h2 * d1;
      u0 += du0;
      u1 += du1;

      // K = L M⁻¹ and A = K Lᵀ; c is the derivative of −½ log|M| in θ.
      const [k00, k01, k10, k11] = [l00 * i00, l00 * i01, l10 * i00 + l11 * i01, l10 * i01 + l11 * i11];
      const [a00, a01, a11] = [k00 * l00, k10 * l00, k10 * l10 + k11 * l11];
      const { t0, t1, t2, t3 } = moments;
      const c0 = -(a00 * t0 + 2 * a01 * t1 + a11 * t2) / 2;
      const c1 = -(a00 * t1 + 2 * a01 * t2 + a11 * t3) / 2;
      value += height - Math.log(determinant) / 2 + c0 * d0 + c1 * d1;

      // With B = I − HA, the gradient is v = g + Bc in β, and v uᵀ − HK + g cᵀK in L. The information on β is BH.
      const [b00, b01] = [1 - h0 * a00 - h1 * a01, -h0 * a01 - h1 * a11];
      const [b10, b11] = [-h1 * a00 - h2 * a01, 1 - h1 * a01 - h2 * a11];
      const [v0, v1] = [g0 + b00 * c0 + b01 * c1, g1 + b10 * c0 + b11 * c1];
      const [ck0, ck1] = [c0 * k00 + c1 * k10, c0 * k01 + c1 * k11];
      gradient[0] += v0;
      gradient[1] += v1;
      gradient[2] += v0 * u0 - (h0 * k00 + h1 * k10) + g0 * ck0;
      gradient[3] += v1 * u0 - (h1 * k00 + h2 * k10) + g1 * ck0;
      gradient[4] += v1 * u1 - (h1 * k01 + h2 * k11) + g1 * ck1;
      information[0] += b00 * h0 + b01 * h1;
      information[1] += b00 * h1 + b01 * h2;
      information[2] += b10 * h1 + b11 * h2;
    }
    return { value, gradient: gradient.slice(0, at.length), information };
  };
}
