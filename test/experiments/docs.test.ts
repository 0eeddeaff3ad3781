import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as helpers from '../../experiments/index.ts';
import { PAGES, refreshed } from '../../scripts/task-docs.ts';

const [tasksPage, ownTaskPage] = PAGES.map((path) => readFileSync(path, 'utf8'));

test.each([
  [PAGES[0], tasksPage],
  [PAGES[1], ownTaskPage],
])('%s is current (npx tsx scripts/task-docs.ts renews it)', async (_, page) => {
  const emptied = page.replace(/(<!-- generated: \S+ -->\n).+?(<!-- end -->)/gs, '$1$2');
  expect(emptied).not.toBe(page);
  expect(await refreshed(emptied)).toBe(page);
});

test.each(helpers.experiments)('$name has its tables and its picture in the manual', ({ name }) => {
  expect(tasksPage).toContain(`<!-- generated: ${name} -->`);
  expect(tasksPage).toContain(`(images/task-${name}.svg)`);
  expect(existsSync(`docs/images/task-${name}.svg`)).toBe(true);
});

test('every helper that the manual lists is exported', () => {
  const cells = ownTaskPage.split('## Helpers')[1].match(/^\| `.+?` +\|/gm);
  const listed = cells.flatMap((cell) => cell.match(/(?<=`)\w+/g));
  expect(listed.length).toBeGreaterThan(20);
  expect(listed.filter((name) => !(name in helpers))).toEqual([]);
});
