// A photograph: its segments on the stage, between its layers and its other likely segmentations.
import { Download, Undo2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, fixed } from '../../analysis/wording.ts';
import { type Partition, type Point, sameSegmentProbability } from '../../model/index.ts';
import { JobState, Ramp, SmallButton } from './controls.tsx';
import { save, saveSegmentation } from './downloads.tsx';
import { overlay, shrunk, togetherness } from './pictures.ts';
import type { Job } from './runner.ts';
import { Badges, Canvas, Layers, layersOf, Segmentations } from './segment-views.tsx';
import { Surface, type Tool } from './surface.tsx';
import { useSize } from './use-size.ts';
import type { Photograph } from './work.ts';

const THUMBNAIL_SIDE = 180;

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
  function words(): string[] {
    if (!segmentation || !partition) return [];
    if (!pixel)
      return [counted(partition.layers.length, 'segment'), `in ${counted(layersOf(partition).length, 'layer')}`];
    const probability = sameSegmentProbability(segmentation, pixel, pointed ?? pixel);
    return ['Together', `p = ${fixed(probability, 2)} here`];
  }
  const [verdict, detail] = words();
  const waiting = <p class="hint">They appear here once the photograph is segmented.</p>;

  return (
    <div class="card bench" aria-busy={job.busy}>
      <div class="stage-pane">
        <div class="stage-bar">
          <p class="verdict" aria-live="polite">
            <strong>{verdict}</strong> <span class="hint">{detail}</span>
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
            <span class="grow hint">{pixel ? <Ramp from="Probability 0" to="1" /> : 'Numbers are layers.'}</span>
            <SmallButton onClick={segmentation && (() => saveSegmentation(name, segmentation))}>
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
        {layers && <p class="hint">This is the model’s order, which need not be depth in the scene.</p>}
      </section>
      <section class="pane result-pane">
        <h2>Segmentations, with probabilities</h2>
        {others ?? waiting}
      </section>
    </div>
  );
}
