import { cross, range } from 'd3-array';
import { contours } from 'd3-contour';
import type { Segmentation } from '../../model/index.ts';
import type { Point, Shape } from '../../stimuli/drawing.ts';
import { round, rounded } from '../../stimuli/geometry.ts';
import { GROUP_COLOURS } from '../display.ts';
import { type Probe, pixelAt, sizeOf } from './probe.ts';

/** Cells along the longer side of the grid that is traced: few enough to keep a report small. */
const CELLS = 80;

/** The edge of the segment that the model's best segmentation has at each mark. */
export function segmentOutlines({ picture, points }: Probe, segmentation: Segmentation): Shape[] {
  const [columns, rows] = [picture.width, picture.height].map((side) => Math.round((CELLS * side) / sizeOf(picture)));
  const width = round(sizeOf(picture) / 120);
  // Inset, so that a line along the image's border shows whole.
  const toDegrees = ([x, y]: number[]): Point => [
    (x / columns - 0.5) * (picture.width - width),
    (y / rows - 0.5) * (picture.height - width),
  ];
  const labelAt = (point: Point): number => segmentation.labels[pixelAt(point, picture, segmentation)];
  const grid = cross(range(rows), range(columns), (y, x) => labelAt(toDegrees([x + 0.5, y + 0.5])));
  return [...new Set(points.map(labelAt))].flatMap((label, index) => {
    const inside = grid.map((other) => Number(other === label));
    const rings = contours().size([columns, rows]).contour(inside, 0.5).coordinates.flat();
    return rings.map(
      (ring): Shape => ({ kind: 'line', points: rounded(ring.map(toDegrees)), width, colour: GROUP_COLOURS[index] }),
    );
  });
}
