import { XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { probabilityText } from '../../../analysis/grouping/posteriors.tsx';
import { groupingSvg } from '../../../analysis/grouping/sheet.tsx';
import { fitView } from '../../../analysis/grouping/view.ts';
import { group, type Point } from '../../../model/index.ts';
import { scaled } from '../../../stimuli/geometry.ts';

const CORNER: Point[] = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [Math.min(i, 4), Math.max(0, i - 4)]);

test('a view centres its points undistorted, either way up', () => {
  const size = { width: 100, height: 100, margin: 10 };
  expect(fitView(CORNER, size).toPixel([0, 0])).toEqual([10, 20]);
  expect(fitView(CORNER, { ...size, yUp: true }).toPixel([0, 0])).toEqual([10, 80]);
  expect(fitView(CORNER, { ...size, yUp: true }).toInput([90, 20])).toEqual([4, 3]);
});

test.each([
  [0, '1.000'],
  [-1e-9, '>0.999'],
  [Math.log(0.25), '0.250'],
  [Math.log(9.7e-5), '1e−4'],
  [Math.log(9.3e-5), '9e−5'],
  [Math.log(3) - 2000 * Math.LN10, '3e−2000'],
])('a log probability of %d reads %s', (log, text) => {
  expect(probabilityText(log)).toBe(text);
});

test.each(
  Object.entries({
    'one point': [[3, 4]] as Point[],
    'a repeated point': Array<Point>(4).fill([1, 1]),
    'a level row': CORNER.slice(0, 5),
    'tiny coordinates': scaled(CORNER, 1e-9),
    'huge coordinates': scaled(CORNER, 1e9),
  }),
)('%s is drawn in full, as well-formed XML', (_, points) => {
  for (const objects of ['cluster', 'contour'] as const) {
    const svg = groupingSvg(group(points, { objects }), { title: 'a <b> & c' });
    expect(XMLValidator.validate(svg)).toBe(true);
    expect(svg).not.toMatch(/NaN|Infinity|undefined|<b>/);
    expect(svg.match(/h0/g)).toHaveLength(points.length);
  }
});
