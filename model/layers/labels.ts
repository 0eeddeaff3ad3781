/** A group number for each item. Numbers start at 0 and leave no gaps. */
export type Labels = Uint16Array;

/** A string that is equal for equal arrays, to look them up by. `apply` is several times quicker than a spread. */
export const keyOf = (values: ArrayLike<number>): string => String.fromCharCode.apply(null, values as number[]);

/** Numbers groups by first appearance. */
export function renumber(labels: Uint16Array): Labels {
  const numbers: number[] = [];
  let next = 0;
  return labels.map((label) => (numbers[label] ??= next++));
}

export function membersOf(labels: Labels): number[][] {
  const members: number[][] = [];
  labels.forEach((label, item) => {
    members[label] ??= [];
    members[label].push(item);
  });
  return members;
}

/** Numbers the groups in the order given, skipping empty ones. */
export function labelsOf(groups: number[][]): Labels {
  const labels = new Uint16Array(groups.reduce((sum, group) => sum + group.length, 0));
  groups
    .filter((group) => group.length > 0)
    .forEach((group, label) => {
      for (const item of group) labels[item] = label;
    });
  return labels;
}

/** Cuts each group into its connected pieces. */
export function connectedPieces(labels: Labels, neighbours: number[][]): number[][] {
  const seen = new Uint8Array(labels.length);
  const pieces: number[][] = [];
  for (let start = 0; start < labels.length; start++) {
    if (seen[start]) continue;
    seen[start] = 1;
    const piece = [start];
    for (const item of piece) {
      for (const neighbour of neighbours[item]) {
        if (seen[neighbour] || labels[neighbour] !== labels[start]) continue;
        seen[neighbour] = 1;
        piece.push(neighbour);
      }
    }
    pieces.push(piece);
  }
  return pieces;
}
