import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Placement } from '../../experiments/definition.ts';
import type { TrialView } from '../../experiments/view.ts';
import { BACKGROUND, cssColour, type Drawing } from '../../stimuli/drawing.ts';
import { drawingToSvg } from '../../stimuli/svg.ts';
import { Markup } from './page.tsx';

export const imageHref = (id: string): string => `/images/${encodeURIComponent(id)}`;

interface PictureProps {
  drawing: Drawing;
  /** Without it, the picture is decoration. */
  title?: string;
  /** Mirrors and turns it, as a trial did. */
  placement?: Placement;
}

/** As wide as its container. */
export function Picture({ drawing, title, placement }: PictureProps): JSX.Element {
  const svg = useMemo(() => drawingToSvg(drawing, { pixels: 200, imageHref, title }), [drawing, title]);
  const turn = placement && `rotate(${placement.rotationDeg}deg) scaleX(${placement.mirrored ? -1 : 1})`;
  return <Markup class="picture" html={svg} style={{ '--turn': turn, '--ground': cssColour(BACKGROUND) }} />;
}

export const stimulusOf = ({ screens, prompt }: TrialView): Drawing =>
  (screens.find(({ role }) => role === 'stimulus')?.drawing ?? prompt) as Drawing;
