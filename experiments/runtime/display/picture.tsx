import type { VNode } from 'preact';
import type { Drawing } from '../../../stimuli/drawing.ts';
import { drawingToSvg } from '../../../stimuli/svg.ts';
import { imageAddress } from './images.ts';

/** A drawing that is no stimulus, and so takes its size from the style sheet. */
export function Picture({ drawing }: { drawing: Drawing }): VNode {
  const svg = drawingToSvg(drawing, { pixels: 240, imageHref: imageAddress });
  return <span class="picture" dangerouslySetInnerHTML={{ __html: svg }} />;
}
