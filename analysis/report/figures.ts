// The charts, as SVG that stands alone: no style sheet, script or font file.
import * as Plot from '@observablehq/plot';
import { range } from 'd3-array';
import escapeHtml from 'escape-html';
import { parseHTML } from 'linkedom';

import type { Cell, Fit, Plots } from '../fit/types.ts';
import type { Line } from '../statistics/design.ts';
import { type Interval, shareInterval, Z_95 } from '../statistics/inference.ts';
import { sigmoid } from '../statistics/logit.ts';
import { logOddsOf } from '../statistics/pooled.ts';
import { count, fixed, percent, printable, sentences } from '../wording.ts';
import { DATA, FONT, GROUND, INK, MODEL, SIMULATED, shortened } from './look.ts';

export interface Figure {
  name: 'answers' | 'log-odds' | 'people';
  caption: string;
  svg: string;
}

export interface Size {
  width: number;
  height: number;
}

type Plotted = Fit & { plots: Plots };

const { document } = parseHTML('<html></html>');

function chart(
  fit: Plotted,
  size: Size,
  caption: string,
  y: Plot.ScaleOptions & { label: string },
  marks: Plot.Markish[],
): string {
  const { kind, predictor } = fit.source;
  const xLabel = kind === 'table' ? predictor : `Model’s prediction (${predictor.replaceAll('_', ' ')})`;
  const svg = Plot.plot({
    document: document as unknown as Document,
    ...size,
    marginTop: fit.simulated ? 56 : 36,
    marginRight: 16,
    marginBottom: 46,
    marginLeft: 48,

    x: {
      label: shortened(xLabel, size.width - 50),
      labelAnchor: 'center',
      labelArrow: 'none',
      labelOffset: 40,
      inset: 10,
      ticks: size.width / 90,
    },
    y: { ...y, label: null, grid: true },
    marks: [
      Plot.frame({ anchor: 'bottom', strokeOpacity: 0.4 }),
      ...marks,
      Plot.text([shortened(y.label, size.width - 10)], { frameAnchor: 'top-left', dx: -42, dy: -27 }),
      fit.simulated
        ? Plot.text([SIMULATED], { frameAnchor: 'top-left', dx: -42, dy: -46, fill: MODEL, fontWeight: 700 })
        : null,
    ],
  });
  svg.querySelector('style')?.remove();
  svg.removeAttribute('class');
  // Plot labels each mark, which is not valid ARIA without a role. The picture as a whole gets a title.
  for (const mark of svg.querySelectorAll('[aria-label]')) mark.removeAttribute('aria-label');
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    role: 'img',
    color: INK,
    'font-family': FONT,
    'font-size': '13',
  };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);

  // Hundredths of a pixel are enough, and make the file half the size.
  const markup = svg.outerHTML.replace(/<[^>]*>/g, (tag) => tag.replace(/(?<=\d\.\d{2})\d{6,}/g, ''));
  return markup.replace('>', () => `><title>${escapeHtml(printable(caption))}</title>${GROUND}`);
}

function logOddsInterval({ ones, trials }: Cell): Interval {
  const margin = Z_95 * Math.sqrt(1 / (ones + 0.5) + 1 / (trials - ones + 0.5));
  return [logOddsOf(ones, trials) - margin, logOddsOf(ones, trials) + margin];
}

function curve(
  { intercept, slope }: Line,
  [low, high]: Interval,
  steps: number,
  options: Plot.LineOptions,
): Plot.Markish {
  const xs = range(steps + 1).map((i) => low + ((high - low) * i) / steps);
  return Plot.line(xs, { x: (x) => x, y: (x) => sigmoid(intercept + slope * x), curve: 'monotone-x', ...options });
}

const shareAxis = ({ source }: Fit): Plot.ScaleOptions & { label: string } => ({
  label: `Chance of ${source.outcome}`,
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormat: percent,
});

/** One mark an answer, outside the axis's ends. Equal answers fan out so that they can be counted. */
function singleAnswers(answers: Cell[]): Plot.Markish {
  const fan = (predictor: number, marks: number, edge: 0 | 1): [number, number][] =>
    range(marks).map((i) => [predictor, edge + (2 * edge - 1) * (0.05 + i * Math.min(0.025, 0.07 / marks))]);
  const points = answers.flatMap(({ predictor, ones, trials }) => [
    ...fan(predictor, ones, 1),
    ...fan(predictor, trials - ones, 0),
  ]);
  return Plot.dot(points, { r: 3.5, stroke: DATA, strokeOpacity: 0.75, strokeWidth: 1.2 });
}

function answersFigure(fit: Plotted, size: Size): Figure {
  const { headline, source } = fit;
  const { bins, answers, domain } = fit.plots;
  const caption = sentences(
    answers && `Each ring is one answer: ${source.outcome} along the top, the others along the bottom.`,
    'Dots are shares among trials with similar predictions, with 95% intervals that treat trials as independent.',
    headline && 'The curve is the fit.',
  );
  const y = { ...shareAxis(fit), ...(answers && { domain: [-0.14, 1.14] }) };
  const svg = chart(fit, size, caption, y, [
    Plot.ruleX(bins, {
      x: 'predictor',
      y1: ({ ones, trials }) => shareInterval(ones, trials)[0],
      y2: ({ ones, trials }) => shareInterval(ones, trials)[1],
      stroke: DATA,
      strokeOpacity: 0.45,
      strokeWidth: 1.5,
    }),
    headline && curve(headline.estimate, domain, 120, { stroke: MODEL, strokeWidth: 2.5 }),
    answers && singleAnswers(answers),
    Plot.dot(bins, { x: 'predictor', y: ({ ones, trials }) => ones / trials, r: 5, fill: DATA, stroke: 'white' }),
  ]);
  return { name: 'answers', caption, svg };
}

function logOddsFigure(fit: Plotted, size: Size): Figure[] {
  const pooled = fit.pooledLogOdds;
  if (!pooled) return [];
  const { cells } = fit.plots;
  const crowded = cells.length > 60;
  const caption = sentences(
    `Pooled log odds against the predictor, with 95% intervals and the least-squares line (R² ${fixed(pooled.r2, 3)}).`,
    cells.length < pooled.cells && `${count(cells.length)} of the ${count(pooled.cells)} cells are drawn.`,
  );
  const { intercept, slope } = pooled.estimate;
  const ends = [cells[0], cells[cells.length - 1]].map(({ predictor }) => [predictor, intercept + slope * predictor]);
  const svg = chart(fit, size, caption, { label: `Log odds of ${fit.source.outcome}`, nice: true }, [
    Plot.ruleX(cells, {
      x: 'predictor',
      y1: (cell) => logOddsInterval(cell)[0],
      y2: (cell) => logOddsInterval(cell)[1],
      stroke: DATA,
      strokeOpacity: crowded ? 0.16 : 0.45,
    }),
    Plot.dot(cells, {
      x: 'predictor',
      y: ({ ones, trials }) => logOddsOf(ones, trials),
      r: crowded ? 2.5 : 4.5,
      fill: DATA,
      fillOpacity: crowded ? 0.7 : 1,
    }),
    Plot.line(ends, { stroke: MODEL, strokeWidth: 2.5 }),
  ]);
  return [{ name: 'log-odds', caption, svg }];
}

function peopleFigure(fit: Plotted, size: Size): Figure[] {
  const { people, domain } = fit.plots;
  if (!fit.headline || people.length < 2) return [];
  const whose =
    people.length < fit.participants
      ? `${people.length} of the ${count(fit.participants)} participants`
      : 'each participant';
  const caption = `Thin curves are Firth’s fit to ${whose}. The thick one is the population’s average.`;
  const svg = chart(fit, size, caption, shareAxis(fit), [
    people.map((line) =>
      curve(line, domain, 60, { stroke: DATA, strokeWidth: 1.2, strokeOpacity: people.length > 15 ? 0.3 : 0.55 }),
    ),
    curve(fit.headline.estimate, domain, 120, { stroke: MODEL, strokeWidth: 3 }),
  ]);
  return [{ name: 'people', caption, svg }];
}

/** The charts that this fit can support. */
export function chartsOf(fit: Fit, size: Size): Figure[] {
  if (!fit.plots) return [];
  const plotted = { ...fit, plots: fit.plots };
  return [answersFigure(plotted, size), ...logOddsFigure(plotted, size), ...peopleFigure(plotted, size)];
}
