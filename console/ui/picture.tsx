import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { TrialView } from '../../experiments/view.ts';
import type { Drawing } from '../../stimuli/drawing.ts';
import { drawingToSvg } from '../../stimuli/svg.ts';
import { Markup } from './page.tsx';

export const imageHref = (id: string): string => `/images/${encodeURIComponent(id)}`;

/** As wide as its container. Without a `title` it is decoration. */
export function Picture({ drawing, title }: { drawing: Drawing; title?: string }): JSX.Element {
  const svg = useMemo(() => drawingToSvg(drawing, { pixels: 200, imageHref, title }), [drawing, title]);
  return <Markup class="picture" html={svg} />;
}

export const flashOf = ({ screens }: TrialView): Drawing | undefined =>
  screens.find(({ role }) => role === 'stimulus')?.drawing;
