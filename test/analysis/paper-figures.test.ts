import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { XMLValidator } from 'fast-xml-parser';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Figure } from '../../analysis/paper-figures/figure.tsx';
import { recovers } from '../../analysis/paper-figures/measures.ts';
import { launchBrowser } from '../support/browser.ts';
import { pragnanz, scratchFolder } from '../support/command.ts';

const IDS = '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 A1'.split(' ');
const out = join(scratchFolder(), 'figures');
let figures: Record<string, Figure>;

beforeAll(async () => {
  const { stdout } = await pragnanz('figures', '--out', out, '--json');
  figures = Object.fromEntries(JSON.parse(stdout).map((figure) => [figure.id, figure]));
});

const numbers = (id: number | string) => figures[id].numbers;
const ys = (points) => points.map(([, y]) => y);
function expectRising(values) {
  expect(values.length).toBeGreaterThan(2);
  for (let i = 1; i < values.length; i++) expect(values[i]).toBeGreaterThan(values[i - 1]);
}

describe('the numbers bear out the paper', () => {
  test('1: near dots pair up, and three clouds are three clusters', () => {
    expect(numbers(1)).toMatchObject({ pairs: [0, 0, 1, 1, 2, 2], clouds: 3 });
    expect(numbers(1).probability).toBeGreaterThan(0.9);
  });

  test('2: a contour’s field peaks on its axis, and a part’s at its half-width', () => {
    expect(numbers(2).contour).toBeCloseTo(0, 1);
    expect(numbers(2).part).toBeCloseTo(numbers(2).halfWidth, 1);
  });

  test('3: lattices follow the linear law, or a quadratic one', () => {
    // Five contours of four spacings each pay λ1 = 0.16 for their length, or for its square.
    for (const [ratio, odds] of numbers(3).linear) expect(odds).toBeCloseTo(-5 * 0.16 * 4 * (ratio - 1), 1);
    for (const [ratio, odds] of numbers(3).squared) {
      expect(Math.abs(odds + 5 * 0.16 * 16 * (ratio ** 2 - 1))).toBeLessThan(0.3);
    }
  });

  test('4: turning favours two contours', () => {
    expectRising([numbers(4).smooth, 0, numbers(4).bent]);
    expect(numbers(4).patterns).toBe(343);
    expect(numbers(4).correlation).toBeGreaterThan(0.8);
  });

  test('5: association falls with distance and with angle', () => {
    const { logOdds } = numbers(5);
    for (const row of logOdds) expectRising(row.toReversed());
    for (const column of logOdds[0].keys()) expectRising(logOdds.map((row) => -row[column]));
  });

  test('6: simple contours are found', () => {
    expect(numbers(6).map(({ found }) => found)).toEqual([1, 2, 2, 3]);
  });

  test('7: the paper’s contour cuts a long line, and ours does not', () => {
    expect(numbers(7)).toMatchObject([
      { paper: 5, ours: 5 },
      { lineOurs: 1, ours: 5 },
    ]);
    expect(numbers(7)[1].linePaper).toBeGreaterThan(1);
  });

  test('8: a trunk with two limbs has three parts', () => {
    expect(numbers(8).parts).toBe(3);
  });

  test('9: description length rises with parts', () => {
    const shapes = numbers(9).toSorted((a, b) => a.descriptionLength - b.descriptionLength);
    const parts = shapes.map(({ found }) => found);
    expect(parts).toEqual(parts.toSorted());
    expect(new Set(parts).size).toBeGreaterThanOrEqual(4);
  });

  test('10: a dumbbell is two weights and a bar, and an animal has its five parts', () => {
    expect(numbers(10).find(({ name }) => name === 'animal')).toMatchObject({ built: 5, paper: 5 });
    expect(numbers(10).find(({ name }) => name === 'dumbbell')).toMatchObject({ paper: 3, ours: 3 });
  });

  test('10: a prickly pear has its two lobes', () => {
    expect(figures[10].claims.find(({ text }) => text.includes('prickly pear')).holds).toBe(true);
  });

  test('11: salience rises with length and with protrusion', () => {
    // It levels off once the part is longer than the trunk is wide.
    const [shortest, short, ...long] = ys(numbers(11).byLength);
    expectRising([shortest, short, Math.min(...long)]);
    expectRising(ys(numbers(11).byProtrusion));
  });

  test('12: salience follows protrusion in random shapes', () => {
    expect(numbers(12).levels).toHaveLength(12);
    expect(numbers(12).correlation).toBeGreaterThan(0.8);
  });

  test('13: an occluded circle is completed as a circle, and tubes as tubes', () => {
    // A straight join would be 29% off.
    expect(numbers(13).circleError).toBeLessThan(0.03);
    expect(numbers(13).ourCircleError).toBeLessThan(0.02);
    expect(Math.max(...numbers(13).misses)).toBeLessThan(0.1);
  });

  test('14: completion is wider for noisier outlines, and about as wide as the noise', () => {
    expectRising(ys(numbers(14)));
    for (const [noise, width] of numbers(14)) expect(Math.abs(width - noise)).toBeLessThan(0.025);
  });

  test('15: lower levels predict more sharply', () => {
    expectRising(numbers(15).map(({ spread }) => -spread));
  });

  test('16: a coarser scale gives fewer parts', () => {
    const parts = numbers(16).map(({ parts }) => parts);
    expect(parts).toEqual(parts.toSorted((a, b) => b - a));
    expect([parts[0], parts.at(-1)]).toEqual([3, 1]);
  });

  test('A1: neighbouring pairs grow linearly, and all pairs quadratically', () => {
    for (const [dots, pairs] of numbers('A1').all) expect(pairs).toBe((dots * (dots - 1)) / 2);
    // Euler's formula bounds the edges of a triangulation.
    for (const [dots, pairs] of numbers('A1').delaunay) expectRising([2 * dots - 4, pairs, 3 * dots - 5]);
  });
});

test('the manual lists exactly the claims that do not hold', () => {
  const manual = readFileSync(new URL('../../docs/figures.md', import.meta.url), 'utf8');
  const section = manual.split('## Claims that do not hold')[1].split('\n## ')[0];
  const listed = [...section.matchAll(/^\| (\d+) +\| (.+?) +\|/gm)].map(([, id, text]) => [id, text]);
  const failing = IDS.flatMap((id) => figures[id].claims.filter(({ holds }) => !holds).map(({ text }) => [id, text]));
  expect(failing).toEqual(listed);
});

test('a grouping recovers its pieces only if it has one group for each', () => {
  const built = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1];
  const attempts = ['1111100000', '1111000000', '1110000000', '0000000000', '0000011112'];
  expect(attempts.map((labels) => recovers([...labels].map(Number), built))).toEqual([true, true, false, false, false]);
});

test('each figure is a well-formed SVG file with a caption', () => {
  expect(readdirSync(out).sort()).toEqual(
    [...IDS.map((id) => `figure-${id}.svg`), 'figures.json', 'index.html'].sort(),
  );
  for (const id of IDS) {
    const svg = readFileSync(join(out, `figure-${id}.svg`), 'utf8');
    expect(XMLValidator.validate(svg)).toBe(true);
    expect(svg + figures[id].caption).not.toMatch(/NaN|Infinity|undefined|⚠/);
  }
  for (const id of [4, 12]) expect(figures[id].caption).toContain('the model’s side only');
});

test('the page is accessible, and fits a phone with no label cut off', async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
    await page.goto(pathToFileURL(join(out, 'index.html')).href);
    expect(await page.locator('figcaption').count()).toBe(IDS.length);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    const cutOff = await page.$$eval('.row > svg', (panels) =>
      panels.flatMap((panel) => {
        const { left, right, bottom } = panel.getBoundingClientRect();
        const leaves = (box: DOMRect) => box.left < left - 2 || box.right > right + 2 || box.bottom > bottom + 2;
        return [...panel.querySelectorAll('text')]
          .filter((text) => leaves(text.getBoundingClientRect()))
          .map((text) => text.textContent);
      }),
    );
    expect(cutOff).toEqual([]);
    await page.evaluate(axe.source);
    expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual([]);
  } finally {
    await browser.close();
  }
});
