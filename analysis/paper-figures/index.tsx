import { renderToStaticMarkup } from 'preact-render-to-string';
import { figure1 } from './clusters.tsx';
import { figure13, figure14 } from './completion.tsx';
import { figure2, figure15 } from './fields.tsx';
import { type Figure, FigureSvg, type PanelSpec } from './figure.tsx';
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

/** A panel goes both in its file and on the page, and fields are slow to draw. */
const drawnOnce = (panel: PanelSpec): PanelSpec => ({
  ...panel,
  marks: <g dangerouslySetInnerHTML={{ __html: renderToStaticMarkup(<g>{panel.marks}</g>) }} />,
});

/** The text of each file, by name. */
export function figureFiles(computed: Figure[]): Record<string, string> {
  const figures = computed.map((figure) => ({ ...figure, rows: figure.rows.map((row) => row.map(drawnOnce)) }));
  const pictures = figures.map((figure) => [fileNameOf(figure), renderToStaticMarkup(<FigureSvg figure={figure} />)]);
  return {
    ...Object.fromEntries(pictures),
    'figures.json': JSON.stringify(figures.map(findingsOf)),
    'index.html': figuresPage(figures),
  };
}
