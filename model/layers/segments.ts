import { connectedPieces, type Labels, labelsOf, membersOf } from './labels.ts';
import type { Likelihood } from './likelihood.ts';
import type { Superpixels } from './superpixels.ts';

export interface Segments {
  /** Each superpixel's segment, numbered from 0 by first appearance. */
  segmentOf: Labels;
  /** Each segment's layer; 0 is in front. Segments that do not touch may share one. */
  layers: number[];
}

/**
 * Cuts layers into connected segments. A piece under `minArea` joins the layer of the neighbour that it most resembles,
 * smallest piece first.
 */
export function cutSegments(
  layerOf: Labels,
  { areas, neighbours }: Pick<Superpixels, 'areas' | 'neighbours'>,
  likelihood: Likelihood,
  minArea: number,
): Segments {
  const layers = layerOf.slice();
  for (;;) {
    const pieces = connectedPieces(layers, neighbours);
    const segmentOf = labelsOf(pieces);
    const sizes = pieces.map((piece) => piece.reduce((sum, member) => sum + areas[member], 0));
    const smallest = sizes.indexOf(Math.min(...sizes));
    if (sizes[smallest] >= minArea) {
      const depthOf = labelsOf(membersOf(layers));
      return { segmentOf, layers: pieces.map(([member]) => depthOf[member]) };
    }
    const scrap = pieces[smallest];
    const touched = new Set(scrap.flatMap((member) => neighbours[member].map((neighbour) => segmentOf[neighbour])));
    touched.delete(smallest);
    const hosts = [...touched].map((segment) => pieces[segment]);
    const gains = hosts.map((host) => likelihood.of([...host, ...scrap]) - likelihood.of(host));
    const host = hosts[gains.indexOf(Math.max(...gains))];
    for (const member of scrap) layers[member] = layers[host[0]];
  }
}
