import type { Drawing } from '../../../stimuli/drawing.ts';
import { Api } from '../saving/api.ts';

const AT_ONCE = 4;

/** Kept compressed: a trial decodes its own before it starts. */
const files = new Map<string, Promise<Blob>>();

export const imageAddress = (id: string): string => `/images/${encodeURIComponent(id)}`;

function loadImage(id: string): Promise<Blob> {
  const file = files.get(id) ?? new Api().file(imageAddress(id));
  files.set(id, file);
  return file;
}

function imageIds(drawings: Drawing[]): string[] {
  return [...new Set(drawings.flatMap(({ shapes }) => shapes.flatMap((shape) => ('id' in shape ? shape.id : []))))];
}

export async function preloadImages(drawings: Drawing[]): Promise<void> {
  const ids = imageIds(drawings).values();
  const work = async (): Promise<void> => {
    for (const id of ids) await loadImage(id);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

export async function decodeImages(drawings: Drawing[]): Promise<Map<string, ImageBitmap>> {
  const decode = async (id: string): Promise<[string, ImageBitmap]> => [
    id,
    await createImageBitmap(await loadImage(id)),
  ];
  return new Map(await Promise.all(imageIds(drawings).map(decode)));
}
