// Mouse, touch and keyboard as one set of gestures, in the pixels of a picture.
import type { ComponentChildren, JSX, TargetedPointerEvent } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Size } from '../../analysis/grouping/view.ts';
import type { Point } from '../../model/index.ts';

export interface Press {
  at: Point;
  /** How far off a thing may be, and still be what was meant. */
  reach: number;
  /** By the Delete key, or a click with Shift. */
  erasing: boolean;
  byKey: boolean;
}

/** What follows a press. From the keyboard, it lasts until Enter is pressed again. */
export interface Drag {
  move(to: Point): void;
  release?(): void;
}

export interface Tool {
  press(press: Press): Drag | undefined;
  cancel?(): void;
}

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Steps of this size pass within reach of every place. */
const STEP = 16;
const FINE_STEP = 2;
const REACH = 12;
const FINGER_REACH = 20;

/** How far an arrow key moves a thing. Other keys give nothing. */
export const stepOf = ({ key, shiftKey }: KeyboardEvent): Point | undefined =>
  ARROWS[key]?.map((way) => way * (shiftKey ? FINE_STEP : STEP)) as Point | undefined;

export const within = ({ width, height }: Size, [x, y]: Point): Point => [
  Math.max(0, Math.min(width - 1, x)),
  Math.max(0, Math.min(height - 1, y)),
];

interface SurfaceProps {
  size: Size;
  label: string;
  tool: Tool;
  /** Hears where the pointer or the keyboard's cursor is. */
  onPoint?(at: Point): void;
  children?: ComponentChildren;
}

/** Covers its parent. The element with the id `stage-help` says how to use it. */
export function Surface({ size, label, tool, onPoint, children }: SurfaceProps): JSX.Element {
  const drag = useRef<Drag | undefined>(undefined);
  const [moved, setCursor] = useState<Point>();
  const cursor = within(size, moved ?? [size.width / 2, size.height / 2]);

  function placeOf({ clientX, clientY, currentTarget }: TargetedPointerEvent<SVGSVGElement>): Point {
    const { left, top } = currentTarget.getBoundingClientRect();
    return within(size, [clientX - left, clientY - top]);
  }
  function moveTo(place: Point): void {
    drag.current?.move(place);
    onPoint?.(place);
  }
  function release(): void {
    drag.current?.release?.();
    drag.current = undefined;
  }

  function onPointerDown(event: TargetedPointerEvent<SVGSVGElement>): void {
    if (!event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const reach = event.pointerType === 'touch' ? FINGER_REACH : REACH;
    drag.current = tool.press({ at: placeOf(event), reach, erasing: event.shiftKey, byKey: false });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOf(event);
    const erasing = event.key === 'Delete' || event.key === 'Backspace';
    if (step) {
      const place = within(size, [cursor[0] + step[0], cursor[1] + step[1]]);
      setCursor(place);
      moveTo(place);
    } else if (erasing || event.key === 'Enter' || event.key === ' ') {
      const held = drag.current;
      release();
      if (erasing || !held) drag.current = tool.press({ at: cursor, reach: REACH, erasing, byKey: true });
    } else if (event.key === 'Escape') {
      drag.current = undefined;
      tool.cancel?.();
    } else return;
    event.preventDefault();
  }

  return (
    <svg
      class="surface"
      role="application"
      aria-label={label}
      aria-describedby="stage-help"
      tabindex={0}
      onPointerDown={onPointerDown}
      onPointerMove={(event) => event.isPrimary && moveTo(placeOf(event))}
      onLostPointerCapture={release}
      onKeyDown={onKeyDown}
      onBlur={release}
    >
      {children}
      <path class="cursor" transform={`translate(${cursor})`} d="M-14 0h8m12 0h8M0-14v8m0 12v8" />
    </svg>
  );
}
