import { MoveDiagonal2 } from 'lucide-preact';
import type { ComponentChildren, CSSProperties, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { View } from '../../analysis/grouping/view.ts';
import type { Box, Point } from '../../model/index.ts';
import { moved } from '../../stimuli/geometry.ts';
import { stepOf, within } from './surface.tsx';
import type { History } from './work.ts';

const LEAST_SIDE = 44;

/** Where an occluder starts: over the outline's first vertex, so that it hides something. */
export function occluderAt(view: View, vertex: Point): Box {
  const [x, y] = view.toPixel(vertex);
  const half = Math.max(LEAST_SIDE, view.width / 5) / 2;
  return [within(view, [x - half, y - half]), within(view, [x + half, y + half])].map(view.toInput) as Box;
}

interface HandleProps {
  label: string;
  class: string;
  style: CSSProperties;
  /** Begins a change, and gives what makes it for a shift in pixels. */
  grab(): (shift: Point) => void;
  children?: ComponentChildren;
}

function Handle({ label, grab, ...button }: HandleProps): JSX.Element {
  const follow = useRef<((event: PointerEvent) => void) | undefined>(undefined);
  return (
    <button
      type="button"
      {...button}
      aria-label={`${label}, by dragging or with the arrow keys`}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        const shift = grab();
        follow.current = (event) => shift([event.clientX - clientX, event.clientY - clientY]);
      }}
      onPointerMove={(event) => follow.current?.(event)}
      onLostPointerCapture={() => {
        follow.current = undefined;
      }}
      onKeyDown={(event) => {
        const step = stepOf(event);
        if (!step) return;
        event.preventDefault();
        grab()(step);
      }}
    />
  );
}

/** The handles of an occluder. The stage draws what it hides. */
export function Occluder({ box, view, history }: { box: Box; view: View; history: History }): JSX.Element {
  const corners = box.map(view.toPixel);
  const [[left, top], [right, bottom]] = corners;
  const [width, height] = [right - left, bottom - top];
  const grabbing = (reshape: (shift: Point) => Point[]) => () => {
    const change = history.gesture();
    return (shift: Point) =>
      change({ shape: { ...history.work.shape, occluder: reshape(shift).map(view.toInput) as Box } });
  };
  const move = grabbing(([dx, dy]) => {
    const [x, y] = within({ width: view.width - width, height: view.height - height }, [left + dx, top + dy]);
    return moved(corners, [x - left, y - top]);
  });
  const resize = grabbing(([dx, dy]) => {
    const [x, y] = within(view, [right + dx, bottom + dy]);
    return [corners[0], [Math.max(left + LEAST_SIDE, x), Math.max(top + LEAST_SIDE, y)]];
  });
  return (
    <>
      <Handle
        label="Move the occluder"
        class="occluder"
        style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
        grab={move}
      />
      <Handle label="Resize the occluder" class="grip" style={{ left: `${right}px`, top: `${bottom}px` }} grab={resize}>
        <MoveDiagonal2 />
      </Handle>
    </>
  );
}
