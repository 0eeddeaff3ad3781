import type { Point } from './geometry.ts';
import { type Group, indicesByLabel } from './groups.ts';
import type { Form } from './object.ts';

/** What `group` finds. It is plain data, which survives JSON and `structuredClone`. Logs are in model units. */
export interface Grouping {
  /** For each input point, the index of its group. Groups are numbered by first appearance. */
  labels: number[];
  groups: TreeGroup[];
  /** log p(points, this grouping). */
  logJoint: number;
  /** The log of that probability summed over all the groupings that the tree allows. */
  logEvidence: number;
  /** Equation 11, in nats. */
  descriptionLength: number;
  /** `slices[k - 1]` has k groups, so the answer is `slices[groups.length - 1]`. */
  slices: Slice[];
  /** A leaf for each of the `samples`, then the merges in order. The root is last. */
  tree: TreeNode[];
  /** The points that were grouped: the input's own, or those to which an outline was resampled. */
  samples: Point[];
  /** For each input point, the index of the sample that stands for it. */
  sampleOf: number[];
  /** The length of one model unit in the input. */
  unit: number;
  alpha: number;
}

export interface Slice {
  /** How many groups it has. */
  count: number;
  logJoint: number;
  /** Equation 7, normalised over the slices. */
  probability: number;
}

/** Some samples, and the one object that best explains them, in the input's coordinates. */
export interface TreeNode extends Form {
  /** Indices in the tree. A leaf has no children, and the root no parent. */
  children: number[];
  parent: number | null;
  /** How many samples it holds. */
  size: number;
  logMarginal: number;
  /** p(H0|D): the probability that they are one group rather than any grouping below (Equation 5). */
  probability: number;
  /** The log posterior ratio of the last slice in which it stands alone to the next. The root has none. */
  salience: number | null;
}

export interface TreeGroup extends Group, TreeNode {
  /** Its index in the tree. */
  node: number;
}

type Sliceable = Pick<Grouping, 'tree' | 'sampleOf'>;

/** For each sample, the node that holds it in the slice with `count` groups. */
function holders(tree: TreeNode[], count: number): number[] {
  const leaves = (tree.length + 1) / 2;
  if (!(Number.isInteger(count) && count >= 1 && count <= leaves)) {
    throw new Error(`A slice of this tree has from 1 to ${leaves} groups, not ${count}.`);
  }
  const holder = tree.map((_, node) => node);
  for (let node = tree.length - count; node >= leaves; node--) {
    for (const child of tree[node].children) holder[child] = holder[node];
  }
  return holder.slice(0, leaves);
}

/** The grouping with `count` groups. `sampleLabels` labels the samples as `labels` does the input points. */
export function slice(
  { tree, sampleOf }: Sliceable,
  count: number,
): { labels: number[]; sampleLabels: number[]; groups: TreeGroup[] } {
  const holder = holders(tree, count);
  const members = indicesByLabel(sampleOf.map((sample) => holder[sample]));
  for (const node of holder) if (!members.has(node)) members.set(node, []);
  const labelOf = new Map([...members.keys()].map((node, label) => [node, label]));
  const sampleLabels = holder.map((node) => labelOf.get(node) as number);
  return {
    labels: sampleOf.map((sample) => sampleLabels[sample]),
    sampleLabels,
    groups: [...members].map(([node, indices]) => ({ members: indices, node, ...tree[node] })),
  };
}
