export type { RgbImage } from './image.ts';
export { enlargeLabels, type LabelMap } from './label-map.ts';
export { drawOverlay } from './overlay.ts';
export type { Partition } from './posterior.ts';
export {
  type PriorOptions,
  partitionMap,
  type Segmentation,
  type SegmentOptions,
  sameSegmentProbability,
  samplePriorLayers,
  segment,
} from './segment.ts';
