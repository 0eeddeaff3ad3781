import { extent } from 'd3-array';
import { axisPoints } from '../../model/curve/spline.ts';
import type { Point } from '../../model/geometry.ts';
import { type Grouping, slice } from '../../model/grouping.ts';
import type { Pair } from './calibration.ts';

/** Okabe and Ito's colours, for all but the largest part. */
const COLOURS = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const CELL = 150;

const svg = (width: number, height: number, title: string, body: string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
  `role="img" font-family="sans-serif" font-size="13" text-anchor="middle"><title>${title}</title>\n` +
  `<rect width="100%" height="100%" fill="white"/>\n${body.join('\n')}\n</svg>\n`;

const listed = (points: Point[]): string => points.map((point) => point.map((value) => value.toFixed(1))).join(' ');

const line = (points: Point[], colour: string, more = ''): string =>
  `<polyline points="${listed(points)}" fill="none" stroke="${colour}" ${more}/>`;

export function drawCalibration(curve: Pair[]): string {
  const place = (model: number, people: number): Point => [60 + 300 * model, 320 - 300 * people];
  const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
    line([place(tick, 0), place(tick, 1)], '#ddd'),
    line([place(0, tick), place(1, tick)], '#ddd'),
    `<text x="${place(tick, 0)[0]}" y="340">${tick}</text>`,
    `<text x="50" y="${place(0, tick)[1] + 4}" text-anchor="end">${tick}</text>`,
  ]);
  const points = curve.map(({ model, people }) => place(model, people));
  const dots = points.map(([x, y], i) => {
    const radius = 22 * Math.sqrt(curve[i].weight);
    return `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${radius.toFixed(1)}" fill="${COLOURS[1]}"/>`;
  });
  return svg(385, 375, 'The share of people who put two points in one part, against the model’s probability', [
    ...grid,
    line([place(0, 0), place(1, 1)], '#777', 'stroke-dasharray="4"'),
    line(points, COLOURS[1]),
    ...dots,
    '<text x="210" y="364">Model’s probability of sharing a part</text>',
    '<text transform="translate(16 170) rotate(-90)">Share of people who put them together</text>',
  ]);
}

/** Each part filled up to its cuts, with its axis. */
function drawParts(grouping: Grouping, left: number, top: number): string[] {
  const [[x0, x1], [y0, y1]] = [0, 1].map((k) => extent(grouping.samples, (point) => point[k]) as Point);
  const scale = (CELL - 36) / Math.max(x1 - x0, y1 - y0);
  const place = ([x, y]: Point): Point => [
    left + CELL / 2 + scale * (x - (x0 + x1) / 2),
    top + CELL / 2 - 8 - scale * (y - (y0 + y1) / 2),
  ];
  const { groups, sampleLabels } = slice(grouping, grouping.groups.length);
  const largestFirst = groups.toSorted((a, b) => b.size - a.size);
  return groups.flatMap((part, label) => {
    const rank = largestFirst.indexOf(part);
    const colour = rank ? COLOURS[(rank - 1) % COLOURS.length] : '#555';
    const border = grouping.samples.filter((_, i) => sampleLabels[i] === label).map(place);
    return [
      `<polygon points="${listed(border)}" fill="${colour}" fill-opacity="0.3" stroke="${colour}"/>`,
      line(axisPoints(part.axis, 16).map(place), colour, 'stroke-width="1.6" stroke-linecap="round"'),
    ];
  });
}

export function drawGallery(title: string, cells: { caption: string; grouping: Grouping }[], columns: number): string {
  const body = cells.flatMap(({ caption, grouping }, i) => {
    const [left, top] = [CELL * (i % columns), CELL * Math.floor(i / columns)];
    return [...drawParts(grouping, left, top), `<text x="${left + CELL / 2}" y="${top + CELL - 8}">${caption}</text>`];
  });
  return svg(CELL * columns, CELL * Math.ceil(cells.length / columns), title, body);
}
