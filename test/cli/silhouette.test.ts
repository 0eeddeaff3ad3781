import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { polygonArea } from 'd3-polygon';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readSilhouette } from '../../cli/group/silhouette.ts';
import { boxAround } from '../../model/index.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { scratchFolder } from '../support/command.ts';

const svg = (content: string, size = 'width="120" height="80"') =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${content}</svg>`);
const ground = (fill: string) => `<rect width="120" height="80" fill="${fill}"/>`;
const disc = (fill = 'black') => `<circle cx="50" cy="40" r="30" fill="${fill}"/>`;
const png = (content: string) => sharp(svg(content)).png().toBuffer();
const areaOf = ({ points }: { points: [number, number][] }) => Math.abs(polygonArea(points));

test.each(
  Object.entries({
    'dark on light': () => png(ground('white') + disc()),
    'light on dark': () => png(ground('#111') + disc('#eee')),
    'white on transparent': () => png(disc('white')),
    'black on transparent': () => png(disc()),
    'dark on a light card with round corners': () =>
      png(`<rect width="120" height="80" rx="12" fill="white"/>${disc()}`),
    'red on a green as bright': () => png(ground('#00a000') + disc('#ff4040')),
    'a 16-bit gray PNG': () =>
      sharp(svg(ground('white') + disc()))
        .removeAlpha()
        .toColourspace('grey16')
        .png()
        .toBuffer(),
    'a JPEG': () =>
      sharp(svg(ground('white') + disc()))
        .jpeg()
        .toBuffer(),
    'a PNG that is shrunk': () => sharp(svg(disc())).extend({ right: 1000, background: '#0000' }).png().toBuffer(),
    'an SVG': async () => svg(disc()),
    'an SVG measured in inches': async () => svg(disc(), 'width="2in" height="1.1111in" viewBox="0 0 144 80"'),
    'an SVG with only a view box': async () => svg(disc('white'), 'viewBox="0 0 120 80"'),
  }),
)('traces a disc from %s to within half a pixel', async (_, make) => {
  const { points, notes } = await readSilhouette(await make());
  expect(Math.max(...points.map(([x, y]) => Math.abs(Math.hypot(x - 50, y - 40) - 30)))).toBeLessThan(0.5);
  expect(notes).toEqual([]);
});

test.each(['', 'width="2.6mm" height="1.4mm"'])('a tiny SVG keeps its proportions %s', async (size) => {
  const { points } = await readSilhouette(svg('<circle cx="1" cy="0.7" r="0.5"/>', `${size} viewBox="0 0 2.6 1.4"`));
  const [[left, top], [right, bottom]] = boxAround(points);
  expect((right - left) / (bottom - top)).toBeCloseTo(1, 2);
});

test('several shapes are refused, unless one is chosen by its size', async () => {
  const two = await png(`<rect x="90" y="10" width="20" height="20"/>${disc()}`);
  await expect(readSilhouette(two)).rejects.toThrow('has 2 shapes');
  expect(areaOf(await readSilhouette(two, 1)) / (Math.PI * 900)).toBeCloseTo(1, 1);
  expect(areaOf(await readSilhouette(two, 2)) / 400).toBeCloseTo(1, 1);
  await expect(readSilhouette(two, 3)).rejects.toThrow('no shape 3');
});

test.each([
  [`${disc()}<rect x="100" y="10" width="2" height="2"/>`, Math.PI * 900, /Left out 1 speck/],
  [`${ground('white')}${disc()}<circle cx="50" cy="40" r="20" fill="white"/>`, Math.PI * 900, /Filled 1 hole/],
  ['<path d="M0 0H120V80H80V30H40V80H0Z"/>', 120 * 80 - 40 * 50, /touches the border/],
  ['<circle cx="60" cy="80" r="30"/>', Math.PI * 450, /touches the border/],
])('says what it did about %s', async (content, area, note) => {
  const traced = await readSilhouette(await png(content));
  expect(areaOf(traced) / area).toBeCloseTo(1, 1);
  expect(traced.notes).toEqual([expect.stringMatching(note)]);
});

test('refuses what is no silhouette', async () => {
  const random = seededRandom(1);
  const noise = Uint8Array.from({ length: 200 * 200 }, () => 255 * Number(random.uniform() < 0.3));
  const refusals: [Buffer, RegExp][] = [
    [await png(''), /blank/],
    [await png(ground('gray')), /blank/],
    [await png(`${ground('white')}<rect width="55" height="80"/>`), /cannot be told from its ground/],
    [
      await sharp(noise, { raw: { width: 200, height: 200, channels: 1 } })
        .png()
        .toBuffer(),
      /too many edges/,
    ],
    [Buffer.from('x,y\n1,2'), /cannot be read/],
    [(await png(disc())).subarray(0, 200), /cannot be read/],
  ];
  for (const [bytes, message] of refusals) await expect(readSilhouette(bytes)).rejects.toThrow(message);
});

test('an SVG loads no other file or address', async () => {
  const picture = await png(disc());
  const file = join(scratchFolder(), 'disc.png');
  writeFileSync(file, picture);
  let requests = 0;
  const server = createServer((_, response) => {
    requests++;
    response.end(picture);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const showing = (href: string) => readSilhouette(svg(`<image width="120" height="80" href="${href}"/>`));
  try {
    const embedded = await showing(`data:image/png;base64,${picture.toString('base64')}`);
    expect(areaOf(embedded) / (Math.PI * 900)).toBeCloseTo(1, 1);
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/disc.png`;
    for (const href of [file, pathToFileURL(file).href, url]) await expect(showing(href)).rejects.toThrow('blank');
    expect(requests).toBe(0);
  } finally {
    server.close();
  }
});
