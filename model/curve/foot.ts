import { BASIS, type Controls, SPANS } from './spline.ts';

const PROBES = 25;
const PROBE_STEP = SPANS / (PROBES - 1);

// One curve is loaded at a time, and nothing is allocated: nearly all of a search's time is spent here.
const cubics = new Float64Array(8 * SPANS);
const probes = new Float64Array(2 * PROBES);
let loaded: Controls | undefined;

/** What `findFoot` found: the nearest point's t, the vector from there to the point, and the curve's velocity. */
export const foot = { t: 0.5, x: 0.5, y: 0.5, vx: 0.5, vy: 0.5 };

/** Makes this the curve that `findFoot` searches. Controls must not change once loaded. */
export function loadCurve(controls: Controls): void {
  if (controls === loaded) return;
  loaded = controls;
  for (let span = 0; span < SPANS; span++) {
    for (let power = 0; power < 4; power++) {
      let x = 0;
      let y = 0;
      for (let m = 0; m < 4; m++) {
        const weight = BASIS[16 * span + 4 * m + power];
        x += weight * controls[2 * (span + m)];
        y += weight * controls[2 * (span + m) + 1];
      }
      cubics[8 * span + power] = x;
      cubics[8 * span + 4 + power] = y;
    }
  }
  for (let i = 0; i < PROBES; i++) {
    const s = i * PROBE_STEP;
    const span = Math.min(SPANS - 1, s | 0);
    const u = s - span;
    const at = 8 * span;
    probes[2 * i] = cubics[at] + u * (cubics[at + 1] + u * (cubics[at + 2] + u * cubics[at + 3]));
    probes[2 * i + 1] = cubics[at + 4] + u * (cubics[at + 5] + u * (cubics[at + 6] + u * cubics[at + 7]));
  }
}

/** Finds the nearest point of the loaded curve, ends included. */
export function findFoot(x: number, y: number): void {
  // The search is too long to be inlined, so numbers passed to it as arguments would be boxed on the heap.
  foot.x = x;
  foot.y = y;
  descend();
}

/** The nearest probe, then Newton's method. */
function descend(): void {
  const { x: px, y: py } = foot;
  let least = Infinity;
  let nearest = 0;
  for (let i = 0; i < PROBES; i++) {
    const x = px - probes[2 * i];
    const y = py - probes[2 * i + 1];
    const square = x * x + y * y;
    if (square < least) {
      least = square;
      nearest = i;
    }
  }
  let s = nearest * PROBE_STEP;
  for (let step = 0; step < 6; step++) {
    const span = Math.min(SPANS - 1, s | 0);
    const u = s - span;
    const at = 8 * span;
    const x = px - cubics[at] - u * (cubics[at + 1] + u * (cubics[at + 2] + u * cubics[at + 3]));
    const y = py - cubics[at + 4] - u * (cubics[at + 5] + u * (cubics[at + 6] + u * cubics[at + 7]));
    const square = x * x + y * y;
    if (step > 0 && square >= least) return;
    least = square;
    const vx = cubics[at + 1] + u * (2 * cubics[at + 2] + 3 * u * cubics[at + 3]);
    const vy = cubics[at + 5] + u * (2 * cubics[at + 6] + 3 * u * cubics[at + 7]);
    foot.t = s / SPANS;
    foot.x = x;
    foot.y = y;
    foot.vx = vx;
    foot.vy = vy;
    const ax = 2 * cubics[at + 2] + 6 * u * cubics[at + 3];
    const ay = 2 * cubics[at + 6] + 6 * u * cubics[at + 7];
    const stiffness = vx * vx + vy * vy - x * ax - y * ay;
    if (stiffness <= 1e-12) return;
    const move = Math.min(SPANS, Math.max(0, s + (x * vx + y * vy) / stiffness)) - s;
    if (move * move * stiffness < 1e-4 * (square + 1)) {
      foot.t = (s + move) / SPANS;
      foot.x = x - move * (vx + (move * ax) / 2);
      foot.y = y - move * (vy + (move * ay) / 2);
      return;
    }
    s += move;
  }
}

/** The squared curvature of the loaded curve, summed along its length. A cusp makes it very large. */
export function curvature(): number {
  let sum = 0;
  let ax = probes[2] - probes[0];
  let ay = probes[3] - probes[1];
  let a = Math.sqrt(ax * ax + ay * ay);
  for (let at = 4; at < 2 * PROBES; at += 2) {
    const bx = probes[at] - probes[at - 2];
    const by = probes[at + 1] - probes[at - 1];
    const b = Math.sqrt(bx * bx + by * by);
    // 2 (1 - cos θ) stands for θ². The small constant spares a curve of no length.
    sum += (4 * (a * b - ax * bx - ay * by)) / (a * b * (a + b) + 1e-6);
    ax = bx;
    ay = by;
    a = b;
  }
  return sum;
}
