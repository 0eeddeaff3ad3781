import { polygonLength } from 'd3-polygon';
import { logOdds, type Options, scoreGrouping } from '../../model/index.ts';
import type { Drawing } from '../../stimuli/drawing.ts';
import { distance } from '../../stimuli/geometry.ts';
import { type Grouping, groupsDrawing, paperModel, type Tuning } from '../groupings.ts';
import { type PartsShape, TEST_PART } from './geometry.ts';

const BODY = -1;

/** About 100 samples for a usual shape. A fixed count would give the test part fewer when the others are long. */
const SAMPLES_PER_BODY_DIAMETER = 16;

/** The body and the four protrusions that the shape was built from. */
function constructed({ outline, protrusions }: PartsShape): Grouping {
  return outline.map((_, vertex) => protrusions.findIndex(([first, last]) => vertex >= first && vertex <= last));
}

function paperParts({ outline, bodyDiameter }: PartsShape, context: Tuning): Options {
  const samples = Math.round((SAMPLES_PER_BODY_DIAMETER * polygonLength(outline)) / bodyDiameter);
  return { ...paperModel('part', context), samples };
}

/** The constructed grouping against the same with the test part merged into the body. */
function salience(shape: PartsShape, model: Options): number {
  const apart = constructed(shape);
  const merged = apart.map((label) => (label === TEST_PART ? BODY : label));
  return logOdds(shape.outline, [apart], [merged], model);
}

export const paperSalience = (shape: PartsShape, context: Tuning): number =>
  salience(shape, paperParts(shape, context));

export const defaultSalience = (shape: PartsShape): number => salience(shape, { objects: 'part' });

export function explainParts(shape: PartsShape, context: Tuning): Drawing {
  const { outline } = shape;
  const { groups } = scoreGrouping(outline, constructed(shape), paperParts(shape, context));
  return groupsDrawing(outline, groups, 1.5 * distance(outline[0], outline[1]));
}
