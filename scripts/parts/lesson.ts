import { range } from '../../model/geometry.ts';
import { type Choice, Division } from '../../model/parts/division.ts';
import { divide, type Region, SAMPLES, Shape } from '../../model/parts/shape.ts';
import { type Relation, relations, type Variety } from '../../model/parts/sharing.ts';
import { stageOutline } from '../../model/scene/outline.ts';
import { atMidpoints, Judge, type Match, withMidpoints } from './agreement.ts';
import type { Example } from './examples.ts';

export interface Learned extends Variety {
  weights: number[];
}

/** A choice that the search met, with what each of its cuts would have earned over leaving the region whole. */
export interface Trial {
  changes: number[][];
  rewards: number[];
  weight: number;
}

/** The Rand index's share of a reward. Covering has the rest. */
const RAND = 0.8;
/** Rewards count less beyond this size, or a few near-convex shapes on which people split evenly would decide all. */
const LARGE_REWARD = 0.025;

/** What each part too many or too few costs on a constructed shape, which has one right answer. */
const MISCOUNT = 0.15;

/** One example, made ready for learning. */
export class Lesson {
  readonly judge: Judge;
  private readonly shape: Shape;
  /** For each edge of the example, the point of the scene that stands for it, and the reverse. */
  private readonly points: number[];
  private readonly edges: number[][];
  private readonly rewards = new Map<Region, number[]>();

  constructor(readonly example: Example) {
    const { scene, standIns } = stageOutline(
      { arcs: [withMidpoints(example.outline)], closed: true },
      SAMPLES,
      undefined,
    );
    this.judge = new Judge(example);
    this.shape = new Shape(scene);
    this.points = atMidpoints(standIns);
    this.edges = scene.points.map((_, point) => range(this.points.length).filter((i) => this.points[i] === point));
  }

  /** A label for each edge. */
  labels(weights: readonly number[]): number[] {
    const labels = Division.best(this.shape, weights).labels();
    return this.points.map((point) => labels[point]);
  }

  /** How two edges stand to one another. */
  relations(weights: readonly number[]): (a: number, b: number) => Relation {
    const relation = relations(Division.best(this.shape, weights).choices(), this.shape.points.length);
    return (a, b) => relation(this.points[a], this.points[b]);
  }

  /** The choices around the division that these weights find. */
  trials(weights: readonly number[]): Trial[] {
    const division = Division.best(this.shape, weights);
    return division
      .choices()
      .filter(({ gains }) => gains.length)
      .map((choice) => {
        const rewards = this.rewards.get(choice.region) ?? this.reward(choice, division.with(choice.others).parts());
        this.rewards.set(choice.region, rewards);
        return { changes: choice.region.changes, rewards, weight: 1 };
      });
  }

  private reward({ region: { members, chords } }: Choice, all: number[][]): number[] {
    const match = (part: number[]): Match => this.judge.match(part.flatMap((point) => this.edges[point]));
    const rest = all.filter((part) => part[0] !== members[0]).map(match);
    const constructed = this.example.noisy !== undefined;
    const wanted = new Set(this.example.people[0]).size;
    const worth = (pieces: number[][]): number => {
      const { rand, covering } = this.judge.score([...rest, ...pieces.map(match)]);
      if (constructed) return 0.4 * covering - MISCOUNT * Math.abs(rest.length + pieces.length - wanted);
      return RAND * rand + (1 - RAND) * covering;
    };
    const whole = worth([members]);
    return chords.map((chord) => LARGE_REWARD * Math.asinh((worth(divide(members, chord)) - whole) / LARGE_REWARD));
  }
}
