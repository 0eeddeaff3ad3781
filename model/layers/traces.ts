import type { Cells } from './slic.ts';

/** A border as the pairs of pixels that face each other across it, the first cell's pixel first. */
export interface Trace {
  first: number;
  second: number;
  facing: number[];
}

export function traceBorders({ width, cellOf, count }: Cells): Trace[] {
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
export interface Pose {
  x: number;
  y: number;
  nx: number;
  ny: number;
  straightness: number;
}

export function poseOf(facing: number[], width: number): Pose {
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
