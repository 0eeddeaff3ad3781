// The pieces in which a segmentation is shown.
import { rollup, sort, sum } from 'd3-array';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { probabilityText } from '../../analysis/grouping/posteriors.tsx';
import type { Size } from '../../analysis/grouping/view.ts';
import { counted, fixed } from '../../analysis/wording.ts';
import { type Partition, partitionMap } from '../../model/index.ts';
import { share } from '../format.ts';
import { alternativesOf } from './alternatives.ts';
import { cutOut, deepestPlaces, overlay, type Segmented } from './pictures.ts';

const LISTED = 6;

export const layersOf = ({ layers }: Partition): number[] => sort(new Set(layers));

export function Canvas({ image }: { image: ImageData }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(image, 0, 0), [image]);
  return <canvas ref={canvas} width={image.width} height={image.height} />;
}

interface PaneProps {
  small: Segmented;
  partition: Partition;
}

export function Layers({ small, partition }: PaneProps): JSX.Element {
  const { labels } = partitionMap(small.segmentation, partition);
  const areas = rollup(
    labels,
    ({ length }) => length,
    (segment) => partition.layers[segment],
  );
  return (
    <ol class="gallery">
      {layersOf(partition).map((layer, rank) => (
        <li key={layer}>
          <Canvas image={cutOut(small, partition, layer)} />
          <span>
            <b>Layer {rank + 1}</b> {share(areas.get(layer) ?? 0, labels.length)}
          </span>
        </li>
      ))}
    </ol>
  );
}

export function Segmentations({
  small,
  partition,
  onChoose,
}: PaneProps & { onChoose(one: Partition): void }): JSX.Element {
  const alternatives = useMemo(() => alternativesOf(small.segmentation), [small]);
  const rest = alternatives.slice(LISTED);
  return (
    <>
      <div class="gallery" role="radiogroup" aria-label="Segmentation">
        {alternatives.slice(0, LISTED).map(({ partition: one, probability }) => (
          <label class="pick">
            <input type="radio" name="segmentation" checked={one === partition} onClick={() => onChoose(one)} />
            <Canvas image={overlay(small, one)} />
            <span>
              <b>{counted(one.layers.length, 'segment')}</b> {probabilityText(Math.log(probability))}
            </span>
          </label>
        ))}
      </div>
      <p class="hint">
        The first is the answer, which differs least from all the others. Each probability includes near copies.
        {rest.length > 0 &&
          ` Those not shown have ${fixed(
            sum(rest, (one) => one.probability),
            2,
          )} in all.`}
      </p>
    </>
  );
}

/** Each segment's layer, counted from the front. */
export function Badges({ small, partition, width, height }: PaneProps & Size): JSX.Element {
  const layers = layersOf(partition);
  return (
    <g class="badges">
      {[...deepestPlaces(small, partition)].map(([segment, [x, y]]) => (
        <g transform={`translate(${x * width} ${y * height})`}>
          <circle r="10" />
          <text y="4">{layers.indexOf(partition.layers[segment]) + 1}</text>
        </g>
      ))}
    </g>
  );
}
