import type { Drawing } from '../../stimuli/drawing.ts';
import { resampled, round } from '../../stimuli/geometry.ts';
import { type ProtrusionSize, type Silhouette, silhouetteSpan, uprightProtrusion } from '../../stimuli/silhouette.ts';
import type { Placement } from '../definition.ts';
import { place, polygonShape, UNPLACED } from '../display.ts';
import type { PartsOptions } from './options.ts';

/** A silhouette whose first protrusion, at the lower right, is the test part. */
export type PartsShape = Silhouette;
export const TEST_PART = 0;

/** In the order of the `quadrants` layout. */
export const QUADRANTS = ['upper-left', 'upper-right', 'lower-left', 'lower-right'] as const;
export type Quadrant = (typeof QUADRANTS)[number];

const TURNS_DEG: Record<Quadrant, number> = {
  'lower-right': 0,
  'lower-left': 90,
  'upper-left': 180,
  'upper-right': 270,
};

/** The turn that brings the test part to a quadrant. Mirroring has already taken it a quarter of the way round. */
export const turnTo = (quadrant: Quadrant, mirrored: boolean): number =>
  (TURNS_DEG[quadrant] + (mirrored ? 270 : 0)) % 360;

/** One long part among three low bumps. */
export function obviousSizes({ lengths }: PartsOptions): ProtrusionSize[] {
  const bump = { base: 0.4, length: 0.1 };
  return [{ base: 0.25, length: Math.max(0.6, ...lengths) }, bump, bump, bump];
}

export function displaySize(options: PartsOptions): number {
  return round(silhouetteSpan(obviousSizes(options)[TEST_PART].length, options.bodyDiameter), 2);
}

export function silhouetteDrawing({ outline }: PartsShape, size: number, placement = UNPLACED): Drawing {
  return { size, shapes: [polygonShape(place(outline, placement))] };
}

const PROBE_VERTICES = 48;

/** The test part alone, with the handedness that it had in the silhouette. */
export function probeDrawing(shape: PartsShape, size: number, { mirrored }: Placement = UNPLACED): Drawing {
  const probe = resampled(uprightProtrusion(shape, TEST_PART), PROBE_VERTICES);
  return { size, shapes: [polygonShape(place(probe, { ...UNPLACED, mirrored }))] };
}
