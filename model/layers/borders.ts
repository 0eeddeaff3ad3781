import { BINS, CHANNELS, hellinger, rootShares } from './appearance.ts';
import { gaussian } from './filters.ts';
import type { LabImage, Size } from './image.ts';
import type { Cells } from './slic.ts';

const GRADIENT_SIGMAS = [0.7, 1.5, 3.5];
/** Radii of the discs whose halves are compared, in cell steps. */
const DISC_RADII = [0.45, 0.9, 1.8, 3.6];
/** A disc is sampled on a grid of at most this many points from its centre to its rim. */
const DISC_SAMPLES = 9;

/** Where two cells touch. */
export interface Border {
  first: number;
  second: number;
  /** In pixel sides. */
  length: number;
  /** Evidence that the border is an object's edge. */
  cues: number[];
}

/** A border as the pairs of pixels that face each other across it, the first cell's pixel first. */
interface Trace {
  first: number;
  second: number;
  facing: number[];
}

function traceBorders({ width, cellOf, count }: Cells): Trace[] {
  const traces = new Map<number, Trace>();
  const add = (one: number, other: number): void => {
    const [inside, outside] = cellOf[one] < cellOf[other] ? [one, other] : [other, one];
    const [first, second] = [cellOf[inside], cellOf[outside]];
    const trace = traces.get(first * count + second);
    if (trace) trace.facing.push(inside, outside);
    else traces.set(first * count + second, { first, second, facing: [inside, outside] });
  };
  for (let pixel = 0; pixel < cellOf.length; pixel++) {
    if (pixel % width > 0 && cellOf[pixel] !== cellOf[pixel - 1]) add(pixel, pixel - 1);
    if (pixel >= width && cellOf[pixel] !== cellOf[pixel - width]) add(pixel, pixel - width);
  }
  return [...traces.values()];
}

/** A border's middle, its unit normal, and how straight it runs, from 0 to 1. */
interface Pose {
  x: number;
  y: number;
  nx: number;
  ny: number;
  straightness: number;
}

function poseOf(facing: number[], width: number): Pose {
  let [x, y, nx, ny] = [0, 0, 0, 0];
  facing.forEach((pixel, index) => {
    const [column, row, side] = [pixel % width, Math.floor(pixel / width), index % 2 ? 1 : -1];
    x += column;
    y += row;
    nx += side * column;
    ny += side * row;
  });
  const angle = Math.atan2(ny, nx);
  const straightness = (2 * (Math.abs(nx) + Math.abs(ny))) / facing.length;
  return { x: x / facing.length, y: y / facing.length, nx: Math.cos(angle), ny: Math.sin(angle), straightness };
}

const halves = [new Float32Array(BINS), new Float32Array(BINS)];
const halfRoots = [new Float32Array(BINS), new Float32Array(BINS)];

/** Adds, for each channel, how much the two halves of a disc differ when the border cuts it. */
function compareHalves(bins: Uint8Array, { width, height }: Size, pose: Pose, radius: number, cues: number[]): void {
  const { x, y, nx, ny } = pose;
  const spacing = Math.max(1, radius / DISC_SAMPLES);
  for (const side of [0, 1]) {
    const counts = halves[side].fill(0);
    let samples = 0;
    for (let depth = spacing / 2; depth < radius; depth += spacing) {
      const reach = Math.floor(Math.sqrt(radius * radius - depth * depth) / spacing);
      const offset = side ? depth : -depth;
      for (let along = -reach; along <= reach; along++, samples++) {
        const u = Math.max(0, Math.min(width - 1, (x + offset * nx - along * spacing * ny + 0.5) | 0));
        const v = Math.max(0, Math.min(height - 1, (y + offset * ny + along * spacing * nx + 0.5) | 0));
        const at = (v * width + u) * CHANNELS;
        for (let channel = 0; channel < CHANNELS; channel++) counts[bins[at + channel]]++;
      }
    }
    rootShares(counts, samples, halfRoots[side]);
  }
  for (let channel = 0; channel < CHANNELS; channel++) cues.push(hellinger(halfRoots[0], halfRoots[1], channel));
}

/** Finds the cells' borders and measures colour gradients and half-disc differences across each, at several scales. */
export function measureBorders(image: LabImage, bins: Uint8Array, cells: Cells, step: number): Border[] {
  const { width } = image;
  const blurs = GRADIENT_SIGMAS.map((sigma) => image.planes.map((plane) => gaussian(plane, image, sigma)));
  return traceBorders(cells).map(({ first, second, facing }) => {
    const pose = poseOf(facing, width);
    const length = facing.length / 2;
    const cues = [Math.log(length / step), pose.straightness];
    blurs.forEach((planes, scale) => {
      const gain = GRADIENT_SIGMAS[scale] / length;
      const steps = planes.map((plane) => {
        let net = 0;
        let gross = 0;
        for (let at = 0; at < facing.length; at += 2) {
          const rise = plane[facing[at]] - plane[facing[at + 1]];
          net += rise;
          gross += Math.abs(rise);
        }
        return [Math.abs(net) * gain, gross * gain];
      });
      cues.push(
        Math.log(0.2 + steps[0][0]),
        Math.log(0.2 + steps[0][1]),
        Math.log(0.05 + steps[1][0]),
        Math.log(0.05 + steps[2][0]),
      );
    });
    for (const radius of DISC_RADII) compareHalves(bins, image, pose, radius * step, cues);
    // context
    {
      const { x, y, nx, ny } = pose;
      const at = Math.round(y) * width + Math.round(x);
      const [l, a, b] = blurs[2].map((p) => p[at]);
      cues.push(
        l / 100,
        Math.log(3 + Math.hypot(a, b)),
        Math.abs(ny),
        y / image.height,
        Math.log(1 + Math.min(x, y, width - x, image.height - y, 40)),
      );
      for (const r of [0.6, 1.8]) {
        const e = [-1, 1].map((s) => {
          let sum = 0,
            n = 0;
          for (let d = 0.4; d <= 1.01; d += 0.2)
            for (let t = -0.7; t <= 0.71; t += 0.2) {
              const u = Math.max(0, Math.min(width - 1, Math.round(x + r * step * (s * d * nx - t * ny))));
              const v = Math.max(0, Math.min(image.height - 1, Math.round(y + r * step * (s * d * ny + t * nx))));
              sum += Math.abs(blurs[0][0][v * width + u] - blurs[1][0][v * width + u]);
              n++;
            }
          return Math.log(0.1 + sum / n);
        });
        cues.push(Math.min(...e), Math.max(...e));
      }
    }
    return { first, second, length, cues };
  });
}
