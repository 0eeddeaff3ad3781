import { groups, max, median, range } from 'd3-array';
import { expect, test, vi } from 'vitest';
import { scenes } from '../../experiments/scenes/index.ts';
import { segment } from '../../model/index.ts';
import { imagesInMemory } from '../../scripts/images-in-memory.ts';
import { studyOf } from './support.ts';

vi.mock('../../model/index.ts', { spy: true });

async function studyOfImage(width, height, colourAt) {
  const images = imagesInMemory();
  const data = Uint8Array.from(range(width * height).flatMap((pixel) => colourAt(pixel % width)));
  const id = await images.save({ width, height, data });
  return studyOf(scenes, { images: [id] }, { images });
}

const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];
const halves = await studyOfImage(80, 120, (x) => (x < 40 ? RED : BLUE));
const onOneSide = ({ features }) => features.x1_px < 40 === features.x2_px < 40;

test('on an uploaded image of two halves, the model, the colours and the catch trials follow the halves', async () => {
  const oddsOf = (pairs) => Promise.all(pairs.map((stimulus) => halves.predict(stimulus)));
  const within = await oddsOf(halves.main.filter(onOneSide));
  const across = await oddsOf(halves.main.filter((stimulus) => !onOneSide(stimulus)));
  // Pairs are chosen for doubt, so a few within a half may be doubted.
  expect(median(within)).toBeGreaterThan(0);
  expect(max(across)).toBeLessThan(0);
  for (const stimulus of halves.main) {
    // Red is (54.3, 80.8, 69.9) and blue (29.6, 68.3, −112.0) in CSS's CIELAB.
    expect(halves.predict(stimulus, 'colour_difference')).toBeCloseTo(onOneSide(stimulus) ? 0 : 184, 0);
  }
  const catches = halves.plan().filter(({ role }) => role === 'catch');
  expect(new Set(catches.map(({ stimulus, correct }) => `${correct} ${onOneSide(halves.stimuli[stimulus])}`))).toEqual(
    new Set(['same true', 'different false']),
  );
});

test('the image keeps its proportions, and the rings lie on the pixels that the features name', () => {
  for (const trial of halves.plan()) {
    const stimulus = halves.stimuli[trial.stimulus];
    const { image_id, x1_px, y1_px, x2_px, y2_px } = stimulus.features;
    const [image, first, , second] = halves.view(trial).prompt.shapes;
    expect(image).toEqual({ kind: 'image', id: image_id, width: 5.333, height: 8 });
    // 15 pixels a degree.
    const pixel = ({ centre: [x, y] }) => [40 + 15 * x, 60 + 15 * y];
    const within = (column) => expect.toSatisfy((value) => Math.abs(value - column - 0.5) < 0.51);
    expect([...pixel(first), ...pixel(second)]).toEqual([x1_px, y1_px, x2_px, y2_px].map(within));
    expect(Math.abs(15 * halves.predict(stimulus, 'distance') - Math.hypot(x2_px - x1_px, y2_px - y1_px))).toBeLessThan(
      1.5,
    );
  }
});

test('generated scenes are segmented once each, and their pairs span the probabilities without sharing a point', async () => {
  segment.mockClear();
  const { main, predict } = await studyOf(scenes, { generatedScenes: 3 });
  const chances = (await Promise.all(main.map((stimulus) => predict(stimulus)))).map(
    (odds) => 1 / (1 + Math.exp(-odds)),
  );
  expect(segment).toHaveBeenCalledTimes(3);
  const band = (chance) => [0.01, 0.1, 0.5, 0.9, 0.99].filter((edge) => chance > edge).length;
  expect(new Set(chances.map(band)).size).toBe(6);
  for (const [, pairs] of groups(main, ({ features }) => features.image_id)) {
    expect(new Set(pairs.flatMap(({ geometry }) => geometry.points.map(String))).size).toBe(60);
  }
});

test.each([
  [1, 1],
  [50, 10],
])('a blank image of %i × %i pixels gives finite odds of one thing', async (width, height) => {
  const { main, predict, plan } = await studyOfImage(width, height, () => RED);
  expect(main).toHaveLength(30);
  expect(await predict(main[0])).toSatisfy((odds) => odds > 0 && odds < 7);
  expect(plan().some(({ correct }) => correct === 'different')).toBe(false);
});

test('an image too narrow for the rings is refused by its place in the list', async () => {
  await expect(studyOfImage(60, 10, () => RED)).rejects.toThrow('At 60 × 10 pixels, image 1 is too narrow');
});
