import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Size } from '../../analysis/grouping/view.ts';

/** An element's size in pixels, so that marks and text are drawn at their own size on any screen. */
export function useSize(): [RefObject<HTMLDivElement | null>, Size | undefined] {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: box }]) => setSize({ width: box.width, height: box.height }));
    observer.observe(element.current as HTMLDivElement);
    return () => observer.disconnect();
  }, []);
  return [element, size];
}
