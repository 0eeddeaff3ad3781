import { mean, sum } from 'd3-array';
import { between, distance, type Point } from '../../model/geometry.ts';
import { indicesByLabel } from '../../model/groups.ts';
import type { Example } from './examples.ts';

/** The model labels vertices and people label edges, so vertex 2i + 1 of this outline stands for edge i. */
export const withMidpoints = (outline: Point[]): Point[] =>
  outline.flatMap((point, i) => [point, between(point, outline[(i + 1) % outline.length], 0.5)]);

export const atMidpoints = <T>(values: T[]): T[] => values.filter((_, i) => i % 2 === 1);

export interface Scores {
  /** The share of pairs of points on which two divisions agree. */
  rand: number;
  /** Each of a person's parts' best intersection over union with one of ours, weighted by its length. */
  covering: number;
}

export function formatScores(all: Scores[]): string {
  const of = (name: keyof Scores): string | undefined => mean(all, (scores) => scores[name])?.toFixed(3);
  return `Rand ${of('rand')}  covering ${of('covering')}`;
}

/** How one part of ours meets people's parts. */
export interface Match {
  /** What it adds to the Rand index. */
  pairs: number;
  /** Its intersection over union with each of their parts. */
  overlaps: Float64Array;
}

/** Scores divisions of one outline against all its people at once, over edges weighted by their length. */
export class Judge {
  /** Each edge's share of the outline. */
  readonly shares: number[];
  private readonly people: number;
  /** For each edge, the part that holds it for each person. Everybody's parts are numbered in one list. */
  private readonly holders: number[][];
  private readonly sizes: number[] = [];

  constructor({ outline, people }: Example) {
    const lengths = outline.map((point, i) => distance(point, outline[(i + 1) % outline.length]));
    const perimeter = sum(lengths);
    this.shares = lengths.map((length) => length / perimeter);
    this.people = people.length;
    this.holders = outline.map(() => []);
    for (const edges of people.flatMap((labels) => [...indicesByLabel(labels).values()])) {
      for (const edge of edges) this.holders[edge].push(this.sizes.length);
      this.sizes.push(sum(edges, (edge) => this.shares[edge]));
    }
  }

  match(edges: number[]): Match {
    const overlaps = new Float64Array(this.sizes.length);
    let size = 0;
    for (const edge of edges) {
      size += this.shares[edge];
      for (const part of this.holders[edge]) overlaps[part] += this.shares[edge];
    }
    let together = 0;
    for (let part = 0; part < overlaps.length; part++) {
      together += overlaps[part] ** 2;
      overlaps[part] /= size + this.sizes[part] - overlaps[part];
    }
    return { pairs: (2 * together) / this.people - size ** 2, overlaps };
  }

  /** The mean over people of the Rand index, and of the covering of their parts by ours. */
  score(matches: Match[]): Scores {
    let rand = 1 + sum(matches, ({ pairs }) => pairs);
    let covering = 0;
    this.sizes.forEach((size, part) => {
      let best = 0;
      for (const { overlaps } of matches) best = Math.max(best, overlaps[part]);
      rand -= size ** 2 / this.people;
      covering += (size * best) / this.people;
    });
    return { rand, covering };
  }

  scoreLabels(labels: number[]): Scores {
    return this.score([...indicesByLabel(labels).values()].map((edges) => this.match(edges)));
  }

  /** The share of people who put two edges in one part. */
  together(a: number, b: number): number {
    let count = 0;
    for (let k = 0; k < this.people; k++) if (this.holders[a][k] === this.holders[b][k]) count++;
    return count / this.people;
  }
}
