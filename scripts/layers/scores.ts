import { max, mean, sum } from 'd3-array';

export interface Scores {
  /** The share of pixel pairs on which two maps agree. */
  rand: number;
  /** In bits. */
  variationOfInformation: number;
  /** Each human segment's best intersection over union, weighted by its area. */
  covering: number;
}

/** For each of our groups, how many of its pixels have each of a person's labels. */
export function overlaps(ours: Uint8Array | Uint16Array, theirs: Uint8Array): Float64Array[] {
  const [rows, columns] = [ours, theirs].map((labels) => (max(labels) ?? 0) + 1);
  const table = Array.from({ length: rows }, () => new Float64Array(columns));
  for (let pixel = 0; pixel < ours.length; pixel++) table[ours[pixel]][theirs[pixel]]++;
  return table;
}

function scoreTable(table: Float64Array[]): Scores {
  const ours = table.map((row) => sum(row));
  const theirs = table[0].map((_, column) => sum(table, (row) => row[column]));
  const joint = table.flatMap((row) => [...row]);
  const pixels = sum(ours);
  const pairs = (areas: Iterable<number>): number => sum(areas, (area) => area * (area - 1));
  const entropy = (areas: Iterable<number>): number =>
    sum(areas, (area) => area && (area / pixels) * Math.log2(pixels / area));
  const bestMatch = (area: number, column: number): number =>
    Math.max(...table.map((row, at) => row[column] && row[column] / (ours[at] + area - row[column])));
  return {
    rand: 1 - (pairs(ours) + pairs(theirs) - 2 * pairs(joint)) / pairs([pixels]),
    variationOfInformation: 2 * entropy(joint) - entropy(ours) - entropy(theirs),
    covering: sum(theirs, (area, column) => area * bestMatch(area, column)) / pixels,
  };
}

export function meanScores(all: Scores[]): Scores {
  const of = (name: keyof Scores): number => mean(all, (scores) => scores[name]) ?? Number.NaN;
  return { rand: of('rand'), variationOfInformation: of('variationOfInformation'), covering: of('covering') };
}

/** How well a map of segments agrees with people's, averaged over the people. */
export function scoreAgainst(people: Uint8Array[], labels: Uint8Array | Uint16Array): Scores {
  return meanScores(people.map((person) => scoreTable(overlaps(labels, person))));
}

export function formatScores({ rand, variationOfInformation, covering }: Scores): string {
  return `Rand ${rand.toFixed(3)}  variation of information ${variationOfInformation.toFixed(3)}  covering ${covering.toFixed(3)}`;
}
