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

/** Shrunk, so that the turned square's corners stay in view. */
function transformOf({ rotationDeg, mirrored }: Placement): string {
  const angle = (rotationDeg * Math.PI) / 180;
  const scale = 1 / (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle)));
  return `rotate(${rotationDeg}deg) scale(${mirrored ? -scale : scale}, ${scale})`;
}

/** As wide as its container. */
export function Picture({ drawing, title, placement }: PictureProps): JSX.Element {
  const svg = useMemo(() => drawingToSvg(drawing, { pixels: 200, imageHref, title }), [drawing, title]);
  const turn = placement && transformOf(placement);
  return <Markup class="picture" html={svg} style={{ '--turn': turn, '--ground': cssColour(BACKGROUND) }} />;
}

export const stimulusOf = ({ screens, prompt }: TrialView): Drawing =>
  (screens.find(({ role }) => role === 'stimulus')?.drawing ?? prompt) as Drawing;
