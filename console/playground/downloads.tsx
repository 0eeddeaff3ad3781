import { renderToStaticMarkup } from 'preact-render-to-string';
import { Posteriors } from '../../analysis/grouping/posteriors.tsx';
import { HEADING_HEIGHT, Panel, Svg } from '../../analysis/grouping/sheet.tsx';
import { Tree } from '../../analysis/grouping/tree.tsx';
import { printable } from '../../analysis/wording.ts';
import type { Segmentation } from '../../model/index.ts';
import { cornersOf } from './geometry.ts';
import { Marks, type MarksProps, type Shown } from './marks.tsx';
import type { Figure } from './work.ts';

const MARGIN = 16;
const TREE = { width: 340, height: 220 };
const BARS = { width: 340, height: 160 };

export function save(name: string, extension: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: `${name.replace(/\.\w+$/, '')}.${extension}` }).click();
  URL.revokeObjectURL(href);
}

export function saveSegmentation(name: string, { width, height, superpixelOf, best, partitions }: Segmentation): void {
  const record = { width, height, best: partitions.indexOf(best), partitions, superpixelOf };
  const text = JSON.stringify(record, (_, value) => (value instanceof Uint8Array ? [...value] : value));
  save(name, 'segments.json', `${text}\n`);
}

/** The input and options beside the result, so that the file can be opened again or the result repeated. */
export function saveGrouping({ source }: Figure, { question: { points, occluder, options }, grouping }: Shown): void {
  const record = { points, occluder: occluder && cornersOf(occluder), options, ...grouping };
  save(source.name, 'grouping.json', `${JSON.stringify(record)}\n`);
}

/** The stage's marks as they stand, beside the tree and the posteriors. */
export function saveSvg(marks: Required<MarksProps>): void {
  const { source } = marks.figure;
  const { grouping, count } = marks.shown;
  const { width, height } = marks.view;
  const title = printable(source.name);
  const right = width + 3 * MARGIN;
  const lower = 2 * MARGIN + HEADING_HEIGHT + TREE.height;
  const bottom = HEADING_HEIGHT + Math.max(MARGIN + height, lower + BARS.height);
  const sheet = (
    <Svg width={right + TREE.width + MARGIN} height={bottom + MARGIN} title={title}>
      <Panel x={MARGIN} y={MARGIN} width={width} height={height} title={title}>
        <Marks {...marks} />
      </Panel>
      <Panel x={right} y={MARGIN} {...TREE} title="Tree">
        <Tree grouping={grouping} count={count} {...TREE} />
      </Panel>
      <Panel x={right} y={lower} {...BARS} title="Posterior of each slice">
        <Posteriors grouping={grouping} count={count} {...BARS} />
      </Panel>
    </Svg>
  );
  save(source.name, 'grouping.svg', renderToStaticMarkup(sheet));
}
