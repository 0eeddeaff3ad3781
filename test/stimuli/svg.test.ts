import { DOMParser } from 'linkedom';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawingToSvg } from '../../stimuli/index.ts';

/** The red channel at each point, in a drawing 10° wide. */
async function redAt(shapes, points, options = {}) {
  const svg = drawingToSvg({ size: 10, shapes }, { pixels: 100, ...options });
  const { data, info } = await sharp(Buffer.from(svg)).raw().toBuffer({ resolveWithObject: true });
  return points.map(([x, y]) => data[((y + 5) * 1000 + (x + 5) * 10) * info.channels]);
}

test.each([
  {
    kind: 'dots',
    points: [
      [-3, 0],
      [2, 3],
    ],
    diameter: 1,
  },
  {
    kind: 'polygon',
    points: [
      [1, 1],
      [4, 4],
      [1, 4],
    ],
  },
  {
    kind: 'line',
    points: [
      [0, 3],
      [4, 3],
      [4, -4],
    ],
    width: 0.5,
  },
  { kind: 'disc', centre: [2, 2], diameter: 3 },
  { kind: 'ring', centre: [2, 0], diameter: 6, width: 0.5 },
])('a $kind is dark where it lies, with y running down, on mid gray', async (shape) => {
  expect(
    await redAt(
      [shape],
      [
        [2, 3],
        [2, -2],
        [3, 0],
      ],
    ),
  ).toEqual([20, 128, 128]);
  expect(await redAt([{ ...shape, colour: '#c80000' }], [[2, 3]])).toEqual([200]);
});

test('an image fills its box, and is left out when it has no address', async () => {
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: 'white' } })
    .png()
    .toBuffer();
  const shapes = [{ kind: 'image', id: 'white', width: 8, height: 2 }];
  const imageHref = () => `data:image/png;base64,${png.toString('base64')}`;
  expect(
    await redAt(
      shapes,
      [
        [3, 0],
        [0, 2],
      ],
      { imageHref },
    ),
  ).toEqual([255, 128]);
  expect(await redAt(shapes, [[3, 0]])).toEqual([128]);
});

test('titles, colours and addresses stay text', () => {
  const text = `"><script>alert('&')</script>`;
  const shapes = [
    { kind: 'disc', centre: [0, 0], diameter: 1, colour: text },
    { kind: 'image', id: text, width: 1, height: 1 },
  ];
  const svg = drawingToSvg({ size: 2, shapes }, { pixels: 10, title: text, imageHref: (id) => id });
  const document = new DOMParser().parseFromString(svg, 'image/svg+xml');
  expect([...document.querySelectorAll('svg *')].map(({ localName }) => localName)).toEqual([
    'title',
    'rect',
    'circle',
    'image',
  ]);
  expect(document.querySelector('title').textContent).toBe(text);
});
