import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decodeImage } from '../../server/decode-image.ts';
import { scratchFolder } from '../support/command.ts';

const plain = (background, width = 40, height = 20, channels = 3) =>
  sharp({ create: { width, height, channels, background } });
const pixelAt = ({ width, data }, x, y) => [...data.subarray(3 * (y * width + x), 3 * (y * width + x + 1))];
const expectColour = (actual, expected, tolerance = 3) =>
  expect(Math.max(...actual.map((value, channel) => Math.abs(value - expected[channel])))).toBeLessThanOrEqual(
    tolerance,
  );
const noise = () =>
  sharp({ create: { width: 300, height: 200, channels: 3, noise: { type: 'gaussian', mean: 128, sigma: 30 } } });

describe('decodeImage', () => {
  const orange = [200, 100, 50];
  test.each([
    ['JPEG', plain('#c86432').jpeg(), orange],
    ['progressive JPEG', plain('#c86432').jpeg({ progressive: true }), orange],
    ['Display P3 JPEG', plain('#c86432').withIccProfile('p3').jpeg(), orange],
    ['WebP', plain('#c86432').webp(), orange],
    ['palette PNG', plain('#c86432').png({ palette: true }), orange],
    ['16-bit PNG', plain('#c86432').toColourspace('rgb16').png(), orange],
    ['gray JPEG', plain('#505050').toColourspace('b-w').jpeg(), [80, 80, 80]],
    ['16-bit gray PNG', plain('#505050').toColourspace('grey16').png(), [80, 80, 80]],
    ['transparent PNG', plain('#ff000000', 40, 20, 4).png(), [255, 255, 255]],
    ['half-transparent gray PNG', plain('#00000080', 40, 20, 4).toColourspace('b-w').png(), [127, 127, 127]],
    ['transparent 16-bit PNG', plain('#ff000000', 40, 20, 4).toColourspace('rgb16').png(), [255, 255, 255]],
  ])('gives three sRGB bytes a pixel for a %s', async (_, file, colour) => {
    const image = await decodeImage(await file.toBuffer());
    expect(image.data).toHaveLength(40 * 20 * 3);
    expectColour(pixelAt(image, 5, 5), colour);
  });

  test('converts CMYK', async () => {
    const image = await decodeImage(await plain('#c86432').toColourspace('cmyk').jpeg().toBuffer());
    expect(image.data).toHaveLength(40 * 20 * 3);
    expectColour(pixelAt(image, 5, 5), orange, 20);
  });

  test('turns a photograph upright, shrinks it and reports its full upright size', async () => {
    const blackOnTheLeft = plain('white', 200, 200).extend({ left: 200, background: 'black' });
    const path = join(scratchFolder(), 'turned.jpg');
    writeFileSync(path, await blackOnTheLeft.withMetadata({ orientation: 6 }).jpeg().toBuffer());
    const image = await decodeImage(path, 100);
    expect(image).toMatchObject({ width: 50, height: 100, original: { width: 200, height: 400 } });
    expectColour(pixelAt(image, 45, 10), [0, 0, 0]);
    expectColour(pixelAt(image, 5, 90), [255, 255, 255]);
  });

  test('never enlarges, and keeps a thin strip a pixel high', async () => {
    expect(await decodeImage(await plain('red').png().toBuffer(), 100)).toMatchObject({ width: 40, height: 20 });
    const strip = await plain('red', 5000, 1).png().toBuffer();
    expect(await decodeImage(strip, 100)).toMatchObject({ width: 100, height: 1 });
  });

  test.each(['jpeg', 'png', 'webp'])('calls a cut-off %s damaged', async (format) => {
    const whole = await noise().toFormat(format).toBuffer();
    await expect(decodeImage(whole.subarray(0, whole.length / 2), 100)).rejects.toThrow('damaged');
  });

  test('reads a JPEG with the sloppy scan header of some phones, unless it is also cut off', async () => {
    const file = await noise().jpeg().toBuffer();
    const clean = await decodeImage(file);
    const scan = file.indexOf(Buffer.from([0xff, 0xda]));
    file[scan + file.readUInt16BE(scan + 2)] = 0;
    expect((await decodeImage(file)).data.equals(clean.data)).toBe(true);
    await expect(decodeImage(file.subarray(0, file.length / 2))).rejects.toThrow('damaged');
  });

  test('refuses other formats, missing files and oversized images', async () => {
    await expect(decodeImage(Buffer.from('hello'))).rejects.toThrow('not a JPEG, PNG or WebP');
    await expect(decodeImage(new Uint8Array())).rejects.toThrow('not a JPEG, PNG or WebP');
    await expect(decodeImage(await plain('red').gif().toBuffer())).rejects.toThrow('it is GIF');
    await expect(decodeImage(join(scratchFolder(), 'absent.jpg'))).rejects.toThrow('no such file');
    const huge = await plain('red').jpeg().toBuffer();
    const frameHeader = huge.indexOf(Buffer.from([0xff, 0xc0]));
    huge.writeUInt16BE(20_000, frameHeader + 5);
    huge.writeUInt16BE(30_000, frameHeader + 7);
    await expect(decodeImage(huge)).rejects.toThrow('too large (30000 × 20000 pixels');
  });
});
