import { renderToStaticMarkup } from 'preact-render-to-string';
import { figure1 } from './clusters.tsx';
import { figure13, figure14 } from './completion.tsx';
import { figure2, figure15 } from './fields.tsx';
import { type Figure, FigureSvg } from './figure.tsx';
import { figure6, figure7 } from './found-contours.ts';
import { figure3, figure4, figure5 } from './named-contours.tsx';
import { figuresPage, fileNameOf } from './page.tsx';
import { figureA1 } from './pairs.ts';
import { figure8, figure9, figure10, figure16 } from './parts.tsx';
import { figure11, figure12 } from './salience.tsx';

export { verdictOf } from './page.tsx';

/** In the paper's order. Each computes its figure afresh. */
export const FIGURES: (() => Figure)[] = [
  figure1,
  figure2,
  figure3,
  figure4,
  figure5,
  figure6,
  figure7,
  figure8,
  figure9,
  figure10,
  figure11,
  figure12,
  figure13,
  figure14,
  figure15,
  figure16,
  figureA1,
];

/** A figure without its pictures. */
const findingsOf = ({ rows: _, ...findings }: Figure): Omit<Figure, 'rows'> => findings;

/** The text of each file, by name. */
export function figureFiles(figures: Figure[]): Record<string, string> {
  const pictures = figures.map((figure) => [fileNameOf(figure), renderToStaticMarkup(<FigureSvg figure={figure} />)]);
  return {
    ...Object.fromEntries(pictures),
    'figures.json': JSON.stringify(figures.map(findingsOf)),
    'index.html': figuresPage(figures),
  };
}
