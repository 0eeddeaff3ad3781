import escapeHtml from 'escape-html';
import { BACKGROUND, cssColour, type Drawing, type Point, type Shape } from './drawing.ts';
import { round } from './geometry.ts';

export interface SvgOptions {
  /** The side of the picture. */
  pixels: number;
  /** The address of a stored image. Without it, images are left out. */
  imageHref?: (id: string) => string;
  /** Names the picture to a screen reader. Without it, the picture is marked as decoration. */
  title?: string;
}

type Attributes = Record<string, number | string>;

function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? round(value, 4) : escapeHtml(value)}"`,
  );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

function circle([cx, cy]: Point, diameter: number, paint: Attributes = {}): string {
  return element('circle', { cx, cy, r: diameter / 2, ...paint });
}

const pointList = (points: Point[]): string => points.map(([x, y]) => `${round(x)},${round(y)}`).join(' ');

function shapeToSvg(shape: Shape, imageHref: SvgOptions['imageHref']): string {
  if (shape.kind === 'image') {
    if (!imageHref) return '';
    const { id, width, height } = shape;
    const box = { x: -width / 2, y: -height / 2, width, height, preserveAspectRatio: 'none' };
    return element('image', { href: imageHref(id), ...box });
  }
  const colour = cssColour(shape.colour);
  const stroke = (width: number): Attributes => ({ fill: 'none', stroke: colour, 'stroke-width': width });
  switch (shape.kind) {
    case 'dots':
      return element('g', { fill: colour }, shape.points.map((point) => circle(point, shape.diameter)).join(''));
    case 'polygon':
      return element('polygon', { points: pointList(shape.points), fill: colour });
    case 'line':
      return element('polyline', {
        points: pointList(shape.points),
        ...stroke(shape.width),
        'stroke-linecap': 'round',
        'stroke-linejoin': 'round',
      });
    case 'disc':
      return circle(shape.centre, shape.diameter, { fill: colour });
    case 'ring':
      return circle(shape.centre, shape.diameter, stroke(shape.width));
  }
}

/** The drawing on its mid-gray ground, as an SVG element that also stands alone as a file. */
export function drawingToSvg({ size, shapes }: Drawing, { pixels, imageHref, title }: SvgOptions): string {
  const [side, corner] = [round(size, 4), round(-size / 2, 4)];
  const frame = { width: pixels, height: pixels, viewBox: `${corner} ${corner} ${side} ${side}` };
  const role: Attributes = title ? { role: 'img' } : { 'aria-hidden': 'true' };
  const content = [
    title ? element('title', {}, escapeHtml(title)) : '',
    element('rect', { x: corner, y: corner, width: side, height: side, fill: cssColour(BACKGROUND) }),
    ...shapes.map((shape) => shapeToSvg(shape, imageHref)),
  ];
  return element('svg', { xmlns: 'http://www.w3.org/2000/svg', ...frame, ...role }, content.join(''));
}
