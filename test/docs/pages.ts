import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { globSync } from 'tinyglobby';

export const PAGES = ['README.md', ...globSync('docs/*.md')];

export const tokensOf = (page: string) => new MarkdownIt().parse(readFileSync(page, 'utf8'), {});

export const blocksOf = (page: string, language: string) =>
  tokensOf(page)
    .filter(({ info }) => info === language)
    .map(({ content }) => content);

/** The lines of a page's shell examples, without comments, and with `npx pragnanz` as `pragnanz`. */
export const shellLinesOf = (page: string) =>
  blocksOf(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', '').trim().split('\n'))
    .map((line) => line.replace(/\s+#.*/, '').replace(/^npx (?=pragnanz)/, ''));
