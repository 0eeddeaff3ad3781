import { BINS, CHANNELS, hellinger, rootShares } from './appearance.ts';
import { gaussian } from './filters.ts';
import type { LabImage, Size } from './image.ts';
import type { Cells } from './slic.ts';
import { type Pose, poseOf, traceBorders } from './traces.ts';

const BLUR_SIGMAS = [0.7, 1.5, 3.5];
/** Radii of the discs whose halves are compared, in cell steps. */
const DISC_RADII = [0.55, 1.4, 3.4];
/** A disc is sampled on a grid of at most this many points from its centre to its rim. */
const DISC_SAMPLES = 7;

/** Where two cells touch. */
export interface Border {
  first: number;
  second: number;
  /** In pixel sides. */
  length: number;
  /** Evidence on whether the border is an object's edge. */
  cues: number[];
}

/** The logs of how steeply a plane rises across a border: on balance, and whichever way it goes. */
function slopesAcross(plane: Float32Array, facing: number[], sigma: number, floor: number): [number, number] {
  let net = 0;
  let gross = 0;
  for (let at = 0; at < facing.length; at += 2) {
    const rise = plane[facing[at]] - plane[facing[at + 1]];
    net += rise;
    gross += Math.abs(rise);
  }
  const scale = (2 * sigma) / facing.length;
  return [Math.log(floor + scale * Math.abs(net)), Math.log(floor + scale * gross)];
}

/** Gathers what lies in half a disc on one side of a border. */
class HalfDisc {
  readonly roots = new Float32Array(BINS);
  /** The log of the mean amount of fine detail. */
  roughness = 0;
  private readonly counts = new Float32Array(BINS);
  private readonly size: Size;
  private readonly bins: Uint8Array;
  private readonly detail: Float32Array;

  constructor(size: Size, bins: Uint8Array, detail: Float32Array) {
    this.size = size;
    this.bins = bins;
    this.detail = detail;
  }

  gather({ x, y, nx, ny }: Pose, side: 1 | -1, radius: number): void {
    const { counts, bins, detail } = this;
    const { width, height } = this.size;
    const spacing = Math.max(1, radius / DISC_SAMPLES);
    let samples = 0;
    let allDetail = 0;
    counts.fill(0);
    for (let depth = spacing / 2; depth < radius; depth += spacing) {
      const reach = Math.floor(Math.sqrt(radius * radius - depth * depth) / spacing);
      for (let along = -reach; along <= reach; along++, samples++) {
        const u = Math.max(0, Math.min(width - 1, (x + side * depth * nx - along * spacing * ny + 0.5) | 0));
        const v = Math.max(0, Math.min(height - 1, (y + side * depth * ny + along * spacing * nx + 0.5) | 0));
        const pixel = v * width + u;
        for (let at = pixel * CHANNELS, end = at + CHANNELS; at < end; at++) counts[bins[at]]++;
        allDetail += detail[pixel];
      }
    }
    rootShares(counts, samples, this.roots);
    this.roughness = Math.log(0.1 + allDetail / samples);
  }
}

/** A border's shape, place and colour, which say how much a given contrast means there. */
function contextCues({ x, y, ny, straightness }: Pose, { width, height, planes }: LabImage, step: number): number[] {
  const [lightness, a, b] = planes.map((plane) => plane[Math.round(y) * width + Math.round(x)]);
  const fromFrame = Math.min(x, y, width - x, height - y) / step;
  return [
    straightness,
    Math.abs(ny),
    y / height,
    Math.log(0.1 + Math.min(fromFrame, 4)),
    lightness / 100,
    Math.log(3 + Math.hypot(a, b)),
  ];
}

/** Finds the cells' borders and measures colour gradients and half-disc differences across each, at three scales. */
export function measureBorders(image: LabImage, bins: Uint8Array, cells: Cells, step: number): Border[] {
  const blurs = BLUR_SIGMAS.map((sigma) => image.planes.map((plane) => gaussian(plane, image, sigma)));
  const [[sharp], [soft], smoothest] = blurs;
  const detail = sharp.map((value, pixel) => Math.abs(value - soft[pixel]));
  const [near, far] = [0, 1].map(() => new HalfDisc(image, bins, detail));
  const surroundings = { ...image, planes: smoothest };

  return traceBorders(cells).map(({ first, second, facing }) => {
    const pose = poseOf(facing, image.width);
    const length = facing.length / 2;
    const cues = contextCues(pose, surroundings, step);
    cues.push(Math.log(length / step));
    BLUR_SIGMAS.forEach((sigma, scale) => {
      const [lightness, ...chroma] = blurs[scale];
      cues.push(...slopesAcross(lightness, facing, sigma, 0.2));
      for (const plane of chroma) cues.push(slopesAcross(plane, facing, sigma, 0.05)[0]);
    });
    for (const radius of DISC_RADII) {
      near.gather(pose, 1, radius * step);
      far.gather(pose, -1, radius * step);
      for (let channel = 0; channel < CHANNELS; channel++) cues.push(hellinger(near.roots, far.roots, channel));
      cues.push(Math.min(near.roughness, far.roughness), Math.max(near.roughness, far.roughness));
    }
    return { first, second, length, cues };
  });
}
