import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { discScene } from '../model/layers/pictures.ts';
import { pragnanz, scratchFolder } from '../support/command.ts';

const scene = () => sharp(discScene().data, { raw: { width: 160, height: 120, channels: 3 } });

async function readMap(path) {
  const { data, info } = await sharp(path).extractChannel(0).raw().toBuffer({ resolveWithObject: true });
  return { ...info, data, at: (x, y) => data[y * info.width + x] };
}

describe('one image', () => {
  test('gets a gray map at its full upright size, an overlay and a report that agree', async () => {
    const folder = scratchFolder();
    const image = join(folder, 'turned.jpg');
    await scene().resize(2400).withMetadata({ orientation: 6 }).toFile(image);
    const { status, stdout } = await pragnanz('segment', image, '--out', join(folder, 'new'), '--json');
    expect(status).toBe(0);
    const report = JSON.parse(stdout);
    expect(JSON.parse(readFileSync(report.files.report, 'utf8'))).toEqual(report);
    expect(await sharp(report.files.labels).metadata()).toMatchObject({
      width: 1800,
      height: 2400,
      channels: 1,
      bitsPerSample: 8,
      isProgressive: false,
    });
    expect(await sharp(report.files.overlay).metadata()).toMatchObject({ format: 'jpeg', width: 1200, height: 1600 });

    const [labels, superpixels] = [await readMap(report.files.labels), await readMap(report.files.superpixels)];
    const [ground, sky, disc] = [labels.at(100, 2000), labels.at(1700, 2000), labels.at(900, 1050)];
    expect(new Set([ground, sky, disc]).size).toBe(3);
    const { pixels, bounds } = report.segments[disc];
    expect(pixels).toBe(labels.data.filter((label) => label === disc).length);
    expect(Math.abs(bounds.left - 450) + Math.abs(bounds.top - 600) + Math.abs(bounds.width - 900)).toBeLessThan(70);
    const { segmentOf } = report.partitions[report.best];
    expect(labels.data.every((label, pixel) => label === segmentOf[superpixels.data[pixel]])).toBe(true);
  });

  test('gets only the files that are asked for', async () => {
    const folder = scratchFolder();
    await scene().toFile(join(folder, 'scene.webp'));
    const { stdout } = await pragnanz('segment', join(folder, 'scene.webp'), '--labels', join(folder, 'map.png'));
    expect(stdout).toContain('3 segments');
    expect(readdirSync(folder).sort()).toEqual(['map.png', 'scene.webp']);
  });

  test('is never overwritten, even through a link', async () => {
    const folder = scratchFolder();
    const [image, link] = [join(folder, 'scene.png'), join(folder, 'link.png')];
    await scene().toFile(image);
    symlinkSync(image, link);
    const before = readFileSync(image);
    for (const option of ['--labels', '--overlay']) {
      expect(await pragnanz('segment', image, option, link)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('would be overwritten'),
      });
    }
    expect(readFileSync(image)).toEqual(before);
  });
});

test('a folder goes on past a damaged file, keeps namesakes apart and ends with a failing status', async () => {
  const [folder, out] = [scratchFolder(), scratchFolder()];
  await scene().toFile(join(folder, 'scene.png'));
  await scene().jpeg().toFile(join(folder, 'scene.JPG'));
  await scene().resize(3, 2).toFile(join(folder, 'tiny.png'));
  writeFileSync(join(folder, 'cut.jpg'), readFileSync(join(folder, 'scene.JPG')).subarray(0, 1500));
  for (const other of ['notes.txt', '._scene.png']) writeFileSync(join(folder, other), 'not an image');
  mkdirSync(join(folder, 'album.png'));

  const { status, stdout, stderr } = await pragnanz('segment', folder, '--out', out, '--json');
  expect(status).toBe(1);
  expect(stderr).toContain('cut.jpg: the image is damaged');
  expect(JSON.parse(stdout).map(({ segments }) => segments)).toEqual([undefined, expect.any(Number), 3, 1]);
  const maps = readdirSync(out).filter((name) => name.endsWith('.labels.png'));
  expect(maps.sort()).toEqual(['scene.JPG.labels.png', 'scene.png.labels.png', 'tiny.labels.png']);

  await pragnanz('segment', join(folder, 'scene.png'), '--labels', join(out, 'alone.png'));
  expect(readFileSync(join(out, 'alone.png'))).toEqual(readFileSync(join(out, 'scene.png.labels.png')));
});

test('a mistake gets one line that names it', async () => {
  const folder = scratchFolder();
  const [text, map] = [join(folder, 'text.gif'), join(folder, 'map.png')];
  writeFileSync(text, 'not an image');
  for (const [args, cause] of [
    [[join(folder, 'absent.jpg'), '--json'], 'no such file'],
    [[text], 'Say what to write'],
    [[text, '--labels', map], 'text.gif: not a JPEG, PNG or WebP image'],
    [[text, '--labels', join(folder, 'map.jpg')], 'must name a .png'],
    [[text, '--labels', map, '--overlay', map], 'Two results'],
    [[folder, '--labels', map], 'takes --out'],
    [[folder, '--out', folder], 'holds no JPEG'],
  ]) {
    const { status, stderr } = await pragnanz('segment', ...args);
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
  }
  expect(existsSync(map)).toBe(false);
});
