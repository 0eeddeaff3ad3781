import { range } from '../geometry.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { Moves } from './moves.ts';
import { Tree, weigh } from './tree.ts';

const LEAST_GAIN = 0.05;
/** By how many points a cut is moved along an outline. */
const SHIFTS = [3, 8];
/** Groups up to this size are tried for dissolving. */
const SMALL = { part: 30, dots: 4 };
/** A group is tried with one that it does not touch only if it pulls a point of it at least this hard. */
const LEAST_PULL = -8;
/** The work allowed, in points fitted or weighed. It keeps the time linear; ordinary inputs need up to 40 a point. */
const budget = (points: number): number => 100_000 + 50 * points;

/** Moves points between groups, and merges, splits, dissolves and recrosses them, for as long as the grouping improves. */
export function refine(problem: Problem, start: Tree[], pairs: Pair[], onStep: () => void): Tree[] {
  return new Refinement(problem, pairs).run(start, onStep);
}

/** A round of moves. It takes each new group once, and tries it with those that it has already `settled`. */
interface Round {
  improve(group: Tree, settled: Set<Tree>): boolean;
  settled: Set<Tree>;
  next: number;
}

class Refinement {
  private readonly moves: Moves;
  private readonly neighbours: number[][];
  private readonly owner: Tree[];
  /** Every group that has been part of the grouping, in order. */
  private readonly made: Tree[] = [];

  constructor(
    private readonly problem: Problem,
    pairs: Pair[],
  ) {
    this.moves = new Moves(problem);
    this.neighbours = problem.scene.points.map((): number[] => []);
    this.owner = new Array(this.neighbours.length);
    for (const pair of pairs) {
      this.neighbours[pair[0]].push(pair[1]);
      this.neighbours[pair[1]].push(pair[0]);
    }
  }

  run(start: Tree[], onStep: () => void): Tree[] {
    // The tree's fits were quick ones. Left as they are, any careful refit would pass for a better grouping.
    for (const tree of start) {
      const careful = this.moves.refit(tree.members(), tree);
      this.install(careful.whole > tree.whole ? careful : new Tree(this.problem, tree.fit, careful.members()));
    }
    // The costly moves wait until the cheap ones have nothing left to do.
    const rounds: Round[] = [
      { improve: this.tidy.bind(this), settled: new Set(), next: 0 },
      { improve: this.rearrange.bind(this), settled: new Set(), next: 0 },
    ];
    while (!this.spent()) {
      const round = rounds.find(({ next }) => next < this.made.length);
      if (!round) break;
      const group = this.made[round.next++];
      if (this.owner[group.point] === group && !round.improve(group, round.settled)) round.settled.add(group);
      onStep();
    }
    return [...new Set(this.owner)];
  }

  /** Makes the first merge or trade that helps. */
  private tidy(group: Tree, settled: Set<Tree>): boolean {
    const { moves } = this;
    for (const [other, links] of this.borders(group)) {
      if (!settled.has(other) || this.spent()) continue;
      const both = [group, other];
      if (
        this.accept(both, moves.merge(group, other, this.hardestPull(group, other, links))) ||
        this.accept(both, this.trade(group, other, links, 0)) ||
        this.accept(both, this.trade(other, group, links, 1))
      ) {
        return true;
      }
    }
    return false;
  }

  /** Makes the first of the other moves that helps. */
  private rearrange(group: Tree, settled: Set<Tree>): boolean {
    const { moves } = this;
    const { outline } = this.problem.scene;
    const borders = this.borders(group);
    for (const other of this.continuations(group, borders, settled)) {
      if (this.accept([group, other], moves.merge(group, other, LEAST_PULL))) return true;
    }
    if (this.dissolve(group, [...borders.keys()])) return true;
    for (const [other, links] of borders) {
      if (!settled.has(other) || this.spent()) continue;
      if (outline ? this.shift(group, other, links) : this.accept([group, other], moves.cross(group, other, links))) {
        return true;
      }
    }
    return this.accept([group], moves.split(group));
  }

  /** A small group may be no more than what the groups around it left over. */
  private dissolve(group: Tree, around: Tree[]): boolean {
    if (around.length < 2 || group.size > SMALL[this.problem.scene.outline ? 'part' : 'dots']) return false;
    return this.accept([group, ...around], this.moves.deal(group.members(), around));
  }

  /** Moves a cut between two parts along the outline, either way. */
  private shift(a: Tree, b: Tree, links: Pair[]): boolean {
    const count = this.owner.length;
    const push = (donor: Tree, taker: Tree, first: number, way: number): boolean =>
      SHIFTS.some((length) => {
        const run = range(length).map((i) => (first + i * way) % count);
        const moved = run.filter((point) => this.owner[point] === donor);
        return this.accept([donor, taker], this.moves.push(donor, taker, moved));
      });
    return links.some(([i, j]) => {
      const way = (j - i + count) % count;
      return (way === 1 || way === count - 1) && (push(b, a, j, way) || push(a, b, i, count - way));
    });
  }

  private spent(): boolean {
    return this.moves.work > budget(this.owner.length);
  }

  private hardestPull(a: Tree, b: Tree, links: Pair[]): number {
    const points = new Set(links.map((link) => link[a.size < b.size ? 0 : 1]));
    let hardest = -Infinity;
    for (const point of points) hardest = Math.max(hardest, this.moves.pull(a.size < b.size ? b : a, point));
    return hardest;
  }

  private trade(donor: Tree, taker: Tree, links: Pair[], side: 0 | 1): Tree[] | undefined {
    const inward = (point: number): number[] => this.neighbours[point].filter((next) => this.owner[next] === donor);
    return this.moves.trade(
      donor,
      taker,
      links.map((link) => link[side]),
      inward,
    );
  }

  /** The links from a group's points to those of each group around it. */
  private borders(group: Tree): Map<Tree, Pair[]> {
    const borders = new Map<Tree, Pair[]>();
    this.moves.work += group.size;
    for (const point of group.members()) {
      for (const next of this.neighbours[point]) {
        const other = this.owner[next];
        if (other === group) continue;
        const links = borders.get(other);
        if (links) links.push([point, next]);
        else borders.set(other, [[point, next]]);
      }
    }
    return borders;
  }

  /** Delaunay edges never cross, so the rest of a contour may lie just beyond the one that crosses it. */
  private continuations(group: Tree, borders: Map<Tree, Pair[]>, settled: Set<Tree>): Set<Tree> {
    const found = new Set<Tree>();
    const seen = new Set<number>();
    for (const links of borders.values()) {
      for (const link of links) {
        for (const point of this.neighbours[link[1]]) {
          const other = this.owner[point];
          if (other === group || borders.has(other) || !settled.has(other) || seen.has(point)) continue;
          seen.add(point);
          if (!found.has(other) && this.moves.pull(group, point) > LEAST_PULL) found.add(other);
        }
      }
    }
    return found;
  }

  private accept(old: Tree[], fresh: Tree[] | undefined): boolean {
    if (!fresh || !(weigh(fresh) > weigh(old) + LEAST_GAIN)) return false;
    for (const group of fresh) if (!old.includes(group)) this.install(group);
    return true;
  }

  private install(group: Tree): void {
    this.made.push(group);
    for (const point of group.members()) this.owner[point] = group;
  }
}
