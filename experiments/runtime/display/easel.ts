import { BACKGROUND, cssColour, type Drawing, type Point, type Shape } from '../../../stimuli/drawing.ts';
import { decodeImages } from './images.ts';

type Context = CanvasRenderingContext2D;

function traceCircle(context: Context, [x, y]: Point, diameter: number): void {
  context.moveTo(x + diameter / 2, y);
  context.arc(x, y, diameter / 2, 0, 2 * Math.PI);
}

function paint(context: Context, shape: Shape, images: Map<string, ImageBitmap>): void {
  if (shape.kind === 'image') {
    const { id, width, height } = shape;
    context.drawImage(images.get(id) as ImageBitmap, -width / 2, -height / 2, width, height);
    return;
  }
  context.beginPath();
  if (shape.kind === 'dots') for (const point of shape.points) traceCircle(context, point, shape.diameter);
  else if ('points' in shape) for (const [x, y] of shape.points) context.lineTo(x, y);
  else traceCircle(context, shape.centre, shape.diameter);

  if ('width' in shape) {
    context.strokeStyle = cssColour(shape.colour);
    context.lineWidth = shape.width;
    context.stroke();
  } else {
    context.fillStyle = cssColour(shape.colour);
    context.fill();
  }
}

/** The one canvas that shows every stimulus, with a canvas pixel to each pixel of the device. */
export class Easel {
  readonly canvas = document.createElement('canvas');
  private readonly context = this.canvas.getContext('2d', { alpha: false }) as Context;
  private pictures: ImageBitmap[] = [];

  /** Paints the drawings ahead of time, so that showing one is a single copy. Leaves the canvas blank. */
  async prepare(drawings: Drawing[], pixelsPerDegree: number): Promise<void> {
    const { canvas, context } = this;
    const images = await decodeImages(drawings);
    const scale = pixelsPerDegree * devicePixelRatio;
    const side = 2 * Math.ceil((Math.max(...drawings.map(({ size }) => size)) * scale) / 2);
    if (canvas.width !== side || canvas.height !== side) Object.assign(canvas, { width: side, height: side });
    Object.assign(canvas.style, { width: `${side / devicePixelRatio}px`, height: `${side / devicePixelRatio}px` });

    const pictures = drawings.map(({ size, shapes }) => {
      this.clear();
      context.save();
      context.setTransform(scale, 0, 0, scale, side / 2, side / 2);
      context.beginPath();
      context.rect(-size / 2, -size / 2, size, size);
      context.clip();
      Object.assign(context, { lineCap: 'round', lineJoin: 'round', imageSmoothingQuality: 'high' });
      for (const shape of shapes) paint(context, shape, images);
      context.restore();
      return createImageBitmap(canvas);
    });
    this.clear();
    for (const bitmap of [...this.pictures, ...images.values()]) bitmap.close();
    this.pictures = await Promise.all(pictures);
  }

  /** Shows the prepared drawing at `index`, or a blank if there is none. */
  show(index: number): void {
    if (index < this.pictures.length) this.context.drawImage(this.pictures[index], 0, 0);
    else this.clear();
  }

  private clear(): void {
    this.context.fillStyle = cssColour(BACKGROUND);
    this.context.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }
}
