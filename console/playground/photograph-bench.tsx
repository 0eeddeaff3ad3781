// A photograph: its segments on the stage, between its layers and its other likely segmentations.
import { rollup, sort, sum } from 'd3-array';
import { Download, Undo2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { probabilityText } from '../../analysis/grouping/posteriors.tsx';
import type { Size } from '../../analysis/grouping/view.ts';
import { counted, fixed } from '../../analysis/wording.ts';
import {
  type Partition,
  type Point,
  partitionMap,
  type Segmentation,
  sameSegmentProbability,
} from '../../model/index.ts';
import { share } from '../format.ts';
import { JobState, Ramp, SmallButton, save } from './controls.tsx';
import { cutOut, deepestPlaces, overlay, type Segmented, shrunk, togetherness } from './pictures.ts';
import type { Job } from './runner.ts';
import { Surface, type Tool } from './surface.tsx';
import { useSize } from './use-size.ts';
import type { Photograph } from './work.ts';

const THUMBNAIL_SIDE = 180;
const LISTED = 6;

const layersOf = ({ layers }: Partition): number[] => sort(new Set(layers));

function Canvas({ image }: { image: ImageData }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(image, 0, 0), [image]);
  return <canvas ref={canvas} width={image.width} height={image.height} />;
}

interface PaneProps {
  small: Segmented;
  partition: Partition;
}

function Layers({ small, partition }: PaneProps): JSX.Element {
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

function Segmentations({ small, partition, onChoose }: PaneProps & { onChoose(one: Partition): void }): JSX.Element {
  const { best, partitions } = small.segmentation;
  const listed = [best, ...partitions.filter((one) => one !== best)].slice(0, LISTED);
  const rest = partitions.filter((one) => !listed.includes(one));
  return (
    <>
      <div class="gallery" role="radiogroup" aria-label="Segmentation">
        {listed.map((one) => (
          <label class="pick">
            <input type="radio" name="segmentation" checked={one === partition} onChange={() => onChoose(one)} />
            <Canvas image={overlay(small, one)} />
            <span>
              <b>{counted(one.layers.length, 'segment')}</b> {probabilityText(Math.log(one.probability))}
            </span>
          </label>
        ))}
      </div>
      <p class="hint">
        The first is the answer: the one that differs least from all the others. The most probable follow.
        {rest.length > 0 &&
          ` The other ${rest.length} share ${fixed(
            sum(rest, (one) => one.probability),
            2,
          )}.`}
      </p>
    </>
  );
}

/** Each segment's layer, counted from the front. */
function Badges({ small, partition, width, height }: PaneProps & Size): JSX.Element {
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

function saveJson(name: string, { width, height, superpixelOf, best, partitions }: Segmentation): void {
  const record = { width, height, best: partitions.indexOf(best), partitions, superpixelOf };
  const text = JSON.stringify(record, (_, value) => (value instanceof Uint8Array ? [...value] : value));
  save(name, 'segments.json', `${text}\n`);
}

interface BenchProps {
  photograph: Photograph;
  job: Job<'segment'>;
  undo?(): void;
}

export function PhotographBench({ photograph: { name, image }, job, undo }: BenchProps): JSX.Element {
  const [element, room] = useSize();
  const [picked, setPicked] = useState<Partition>();
  const [pixel, setPixel] = useState<Point>();
  const [pointed, setPointed] = useState<Point>();
  const segmentation = job.done?.output;
  const partition = picked ?? segmentation?.best;
  const small = useMemo(() => segmentation && shrunk({ image, segmentation }, THUMBNAIL_SIDE), [segmentation]);
  const picture = useMemo(() => {
    if (!segmentation || !partition) return image;
    return pixel ? togetherness({ image, segmentation }, pixel) : overlay({ image, segmentation }, partition);
  }, [partition, pixel]);

  const scale = room ? Math.min(room.width / image.width, room.height / image.height) : 0;
  const size = { width: scale * image.width, height: scale * image.height };
  const toPixel = ([x, y]: Point): Point => [Math.floor(x / scale), Math.floor(y / scale)];
  const tool: Tool = { press: ({ at }) => void setPixel(toPixel(at)), cancel: () => setPixel(undefined) };
  function show(one: Partition): void {
    setPicked(one);
    setPixel(undefined);
  }
  const savePicture = (): void =>
    element.current?.querySelector('canvas')?.toBlob((png) => png && save(name, 'segments.png', png));

  // These are drawn pixel by pixel, so they must not be drawn again whenever the pointer moves.
  const [badges, layers, others] = useMemo(() => {
    if (!small || !partition) return [];
    const pane = { small, partition };
    return [<Badges {...pane} {...size} />, <Layers {...pane} />, <Segmentations {...pane} onChoose={show} />];
  }, [partition, scale]);
  const waiting = <p class="hint">They appear here once the photograph is segmented.</p>;

  return (
    <div class="card bench" aria-busy={job.busy}>
      <div class="stage-pane">
        <div class="stage-bar">
          <p class="verdict" aria-live="polite">
            <strong>
              {pixel ? `With pixel (${pixel.join(', ')})` : partition && counted(partition.layers.length, 'segment')}
            </strong>
            {partition && !pixel && <span class="hint"> in {counted(layersOf(partition).length, 'layer')}</span>}
            {segmentation && pixel && pointed && (
              <span class="hint"> here {fixed(sameSegmentProbability(segmentation, pixel, pointed), 2)}</span>
            )}
          </p>
          {pixel && (
            <SmallButton onClick={tool.cancel}>
              <X /> Segments
            </SmallButton>
          )}
          <SmallButton onClick={undo}>
            <Undo2 /> Undo
          </SmallButton>
        </div>
        <div class="stage" ref={element}>
          <div class="print" style={{ width: `${size.width}px`, height: `${size.height}px` }}>
            <Canvas image={picture} />
            {segmentation && (
              <Surface size={size} label={`Segments of ${name}`} tool={tool} onPoint={(at) => setPointed(toPixel(at))}>
                {pixel ? (
                  <circle class="probe" cx={(pixel[0] + 0.5) * scale} cy={(pixel[1] + 0.5) * scale} r="6" />
                ) : (
                  badges
                )}
              </Surface>
            )}
          </div>
          <JobState job={job} doing="Segmenting" />
        </div>
        <div class="stage-foot">
          <p class="hint" id="stage-help">
            <span>Click a pixel to see how likely each other pixel is to share its segment.</span>{' '}
            <span>Arrows move the cursor. Enter chooses a pixel, and Escape shows the segments again.</span>
          </p>
          <div class="row">
            <span class="grow hint">
              {pixel ? <Ramp from="Probability 0" to="1" /> : 'Numbers are layers, 1 in front.'}
            </span>
            <SmallButton onClick={segmentation && (() => saveJson(name, segmentation))}>
              <Download /> JSON
            </SmallButton>
            <SmallButton onClick={segmentation && savePicture}>
              <Download /> PNG
            </SmallButton>
          </div>
        </div>
      </div>
      <section class="pane settings-pane">
        <h2>Layers, front to back</h2>
        {layers ?? waiting}
      </section>
      <section class="pane result-pane">
        <h2>Segmentations, with probabilities</h2>
        {others ?? waiting}
      </section>
    </div>
  );
}
