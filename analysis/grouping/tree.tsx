import { mean, min, range } from 'd3-array';
import type { JSX } from 'preact';
import { type Grouping, slice } from '../../model/index.ts';
import { round } from '../../stimuli/geometry.ts';
import { INK } from '../report/look.ts';
import { Strokes } from './groups.tsx';
import { groupColour, QUIET, WASH } from './palette.ts';
import { pathThrough, type Size } from './view.ts';

const LEFT = 44;
const TOP = 8;
const LEAF_PIXELS = 2.5;
const LABEL_PIXELS = 15;

export interface TreeProps extends Size {
  grouping: Grouping;
  /** The slice to mark and to colour by. By default, the best. */
  count?: number;
}

/** The nodes of the slice with `count` groups, from left to right: of two branches, the one with the first sample leads. */
function leafOrder({ tree }: Grouping, count: number): number[] {
  const firsts: number[] = [];
  for (const [node, { children }] of tree.entries()) firsts.push(min(children, (child) => firsts[child]) ?? node);
  const below = (node: number): number[] =>
    node <= tree.length - count ? [node] : tree[node].children.toSorted((a, b) => firsts[a] - firsts[b]).flatMap(below);
  return below(tree.length - 1);
}

/** Whole numbers from 1 to `last` that leave room for one another's labels. */
function spacedCounts(last: number, yOf: (count: number) => number): number[] {
  const counts = [1];
  for (const count of last < 10 ? range(2, 10) : [2, 3, 5, 10, 20, 50, 100, 200]) {
    if (count <= last && yOf(count) - yOf(counts[counts.length - 1]) >= LABEL_PIXELS) counts.push(count);
  }
  return counts;
}

/**
 * A dendrogram in which each slice is a level cut, with the number of groups on a log scale. Only as much of the top
 * is drawn as there is room for, so a leaf may stand for many points.
 */
export function Tree({ grouping, count = grouping.groups.length, width, height }: TreeProps): JSX.Element {
  const { tree, samples } = grouping;
  const shown = Math.min(samples.length, Math.floor((width - LEFT) / LEAF_PIXELS));
  const numbered = shown === samples.length && (width - LEFT) / shown >= LABEL_PIXELS;
  const bottom = height - (numbered ? 18 : 4);
  const yOf = (groups: number): number =>
    round(TOP + ((bottom - TOP) * Math.log(groups / 0.8)) / Math.log((shown + 0.5) / 0.8), 1);

  const leaves = leafOrder(grouping, shown);
  const merges = range(tree.length - shown + 1, tree.length);
  const xs = new Map(leaves.map((node, place) => [node, LEFT + ((width - LEFT) * (place + 0.5)) / shown]));
  const xOf = (node: number): number => xs.get(node) as number;
  for (const node of merges) xs.set(node, mean(tree[node].children, xOf) as number);
  const topOf = (node: number | null): number => (node === null ? TOP : yOf(tree.length - node + 0.5));

  const colours = new Map(slice(grouping, count).groups.map(({ node }, label) => [node, groupColour(label)]));
  for (const node of merges.toReversed()) {
    const colour = colours.get(node);
    if (colour) for (const child of tree[node].children) colours.set(child, colour);
  }
  const nodes = [...leaves, ...merges];
  const branches = nodes.map((node, index) => {
    const { parent } = tree[node];
    return pathThrough([
      [xOf(node), index < shown ? bottom : topOf(node)],
      [xOf(node), topOf(parent)],
      [xOf(parent ?? node), topOf(parent)],
    ]);
  });

  return (
    <g fill={QUIET} font-size="11">
      <text
        transform={`translate(10 ${(TOP + bottom) / 2}) rotate(-90)`}
        text-anchor="middle"
        font-size="12"
        fill={INK}
      >
        Groups
      </text>
      {spacedCounts(shown, yOf).map((groups) => (
        <g transform={`translate(${LEFT} ${yOf(groups)})`}>
          <path d={`M0 0H${width - LEFT}`} stroke={WASH} />
          <text x="-6" y="4" text-anchor="end">
            {groups}
          </text>
        </g>
      ))}
      <Strokes
        paths={branches}
        colourOf={(index) => colours.get(nodes[index]) ?? QUIET}
        stroke-width={shown > 40 ? 1.1 : 1.6}
      />
      {count <= shown && <path d={`M${LEFT} ${yOf(count)}H${width}`} stroke={INK} stroke-dasharray="4 3" />}
      {numbered &&
        leaves.map((node) => (
          <text x={round(xOf(node), 1)} y={height - 4} text-anchor="middle" font-size="10">
            {node + 1}
          </text>
        ))}
    </g>
  );
}
