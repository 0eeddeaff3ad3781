import type { LabelMap, Segmentation } from '../../model/layers/index.ts';
import type { Job } from './plan.ts';

interface SegmentReport {
  label: number;
  /** 0 is in front. */
  layer: number;
  pixels: number;
  bounds: { left: number; top: number; width: number; height: number };
}

export interface Report extends Job {
  width: number;
  height: number;
  segments: SegmentReport[];
  /** The place in `partitions` of the one that the label map shows. */
  best: number;
  partitions: { probability: number; layers: number[]; segmentOf: number[] }[];
}

function describeSegments({ width, height, labels }: LabelMap, layers: number[]): SegmentReport[] {
  const extents = layers.map(() => ({ pixels: 0, left: width, top: height, right: 0, bottom: 0 }));
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const extent = extents[labels[pixel]];
      extent.pixels++;
      extent.left = Math.min(extent.left, x);
      extent.right = Math.max(extent.right, x + 1);
      extent.top = Math.min(extent.top, y);
      extent.bottom = y + 1;
    }
  }
  return extents.map(({ pixels, left, top, right, bottom }, label) => ({
    label,
    layer: layers[label],
    pixels,
    bounds: { left, top, width: right - left, height: bottom - top },
  }));
}

/** Describes a segmentation in the pixels of `map`, its labels at the image's full size. */
export function describe(job: Job, { best, partitions }: Segmentation, map: LabelMap): Report {
  return {
    ...job,
    width: map.width,
    height: map.height,
    segments: describeSegments(map, best.layers),
    best: partitions.indexOf(best),
    partitions: partitions.map(({ probability, layers, segmentOf }) => ({
      probability,
      layers,
      segmentOf: [...segmentOf],
    })),
  };
}
