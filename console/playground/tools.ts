// What a gesture on the stage does to dots, and to a shape.
import { leastIndex } from 'd3-array';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { View } from '../../analysis/grouping/view.ts';
import type { Point } from '../../model/index.ts';
import { checkRing } from '../../model/scene/check-ring.ts';
import { distance, rounded } from '../../stimuli/geometry.ts';
import { withoutOvershoot } from './geometry.ts';
import { type Drag, type Tool, within } from './surface.tsx';
import type { History } from './work.ts';

/** In pixels, between the points of a stroke. */
const STROKE_STEP = 5;
/** A stroke of fewer points is a click by an unsteady hand. */
const LEAST_STROKE = 6;

/** Places a dot, or picks up or removes the nearest. */
export function dotTool({ work: { dots }, gesture }: History, view: View, removing: boolean): Tool {
  return {
    press({ at, reach, erasing, byKey }) {
      const change = gesture();
      const put = (points: Point[]): void => change({ dots: { ...dots, points } });
      const away = (point: Point): number => distance(view.toPixel(point), at);
      const nearest = leastIndex(dots.points, away) ?? -1;
      const hit = nearest >= 0 && away(dots.points[nearest]) <= reach;
      if (erasing || removing) {
        if (hit) put(dots.points.toSpliced(nearest, 1));
        return undefined;
      }
      const points = hit ? dots.points : [...dots.points, view.toInput(at)];
      if (!hit) put(points);
      if (!hit && byKey) return undefined;
      const index = hit ? nearest : points.length - 1;
      const [x, y] = view.toPixel(points[index]);
      return {
        move: (to) => put(points.with(index, view.toInput(within(view, [x + to[0] - at[0], y + to[1] - at[1]])))),
      };
    },
  };
}

/** An outline that is being drawn, in pixels, or one that was refused. */
export interface Sketch {
  points: Point[];
  fault?: string;
}

/** One stroke draws a whole outline. Clicks add corners, until one falls on the first. */
export function usePen({ work: { mode, shape }, change }: History, view?: View): { pen: Tool; sketch?: Sketch } {
  const [sketch, setSketch] = useState<Sketch>();
  const cancel = (): void => setSketch(undefined);
  // At once, or it would also drop a first corner that came before the next frame.
  useLayoutEffect(cancel, [mode, shape]);

  function close(points: Point[]): void {
    const ring = rounded(points, 1);
    try {
      checkRing(ring);
    } catch (error) {
      setSketch({ points: [...ring, ring[0]], fault: (error as Error).message });
      return;
    }
    // In the stage's own pixels, so that the shape stays where it was drawn.
    const { width, height } = view as View;
    change({
      shape: {
        source: { name: 'Drawing' },
        points: ring,
        frame: [
          [0, 0],
          [width, height],
        ],
      },
    });
  }

  function stroke(start: Point): Drag {
    const drawn = [start];
    return {
      move(to) {
        if (distance(to, drawn[drawn.length - 1]) < STROKE_STEP) return;
        drawn.push(to);
        if (drawn.length >= LEAST_STROKE) setSketch({ points: [...drawn] });
      },
      release() {
        if (drawn.length >= LEAST_STROKE) close(withoutOvershoot(drawn));
      },
    };
  }

  const press: Tool['press'] = ({ at, reach, erasing, byKey }) => {
    const corners = sketch && !sketch.fault ? sketch.points : [];
    if (erasing) setSketch({ points: corners.slice(0, -1) });
    else if (corners.length > 2 && distance(at, corners[0]) <= reach) close(corners);
    else {
      setSketch({ points: [...corners, at] });
      if (!byKey) return stroke(at);
    }
    return undefined;
  };
  return { pen: { press, cancel }, sketch };
}
