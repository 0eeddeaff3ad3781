import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { pragnanz, scratchFolder } from '../support/command.ts';
import { blocksOf, PAGES, shellLinesOf, tokensOf } from './pages.ts';

function anchorsOf(page: string) {
  const tokens = tokensOf(page);
  const headings = tokens.filter((_, i) => tokens[i - 1]?.type === 'heading_open');
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** A folder in which the package is installed. */
function userFolder() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules', 'pragnanz'), 'junction');
  return folder;
}

const helpTexts = new Map<string, ReturnType<typeof pragnanz>>();
function helpFor(command: string) {
  if (!helpTexts.has(command)) helpTexts.set(command, pragnanz(...command.split(' '), '--help'));
  return helpTexts.get(command) as ReturnType<typeof pragnanz>;
}

test('the README lists every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(PAGES.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

describe.each(PAGES)('%s', (page) => {
  test('links only to files and headings that exist', () => {
    const inline = tokensOf(page).flatMap(({ children }) => children ?? []);
    const targets = inline
      .map((token) => String(token.attrGet('href') ?? token.attrGet('src') ?? ''))
      .filter((target) => /^(?!\w+:)./.test(target));
    const broken = targets.filter((target) => {
      const [path, anchor] = decodeURI(target).split('#');
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  const commands = shellLinesOf(page).flatMap((line) => [...line.matchAll(/^pragnanz ((?:study )?[a-z]+)(.*)/g)]);
  test.each(commands.map(([, command, rest]) => [command, rest.trim()]))(
    'pragnanz %s takes %s',
    async (command, rest) => {
      const { stdout } = await helpFor(command);
      expect(stdout).toContain(`Usage: pragnanz ${command} `);
      expect((rest.match(/(?<= |^)--[a-z-]+/g) ?? []).filter((option) => !stdout.includes(`${option} `))).toEqual([]);
    },
  );

  test.each(blocksOf(page, 'js').map((code, i) => [i + 1, code]))('example %i runs', async (_, code) => {
    const cwd = userFolder();
    writeFileSync(join(cwd, 'example.mjs'), code as string);
    expect((await promisify(execFile)(process.execPath, ['example.mjs'], { cwd })).stderr).toBe('');
  });
});
