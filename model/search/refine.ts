import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { Moves } from './moves.ts';
import { Tree, weigh } from './tree.ts';

const LEAST_GAIN = 0.02;
/** A group is tried with one that it does not touch only if it pulls a point of it at least this hard. */
const LEAST_PULL = -8;
/** The work allowed, in points fitted or weighed. It keeps the time linear; ordinary inputs use a fraction of it. */
const budget = (points: number): number => 50_000 + 150 * points;

/** Moves points between groups, and merges, splits and recrosses them, for as long as the grouping improves. */
export function refine(problem: Problem, start: Tree[], pairs: Pair[], onStep: () => void): Tree[] {
  return new Refinement(problem, pairs).run(start, onStep);
}

class Refinement {
  private readonly moves: Moves;
  private readonly neighbours: number[][];
  private readonly owner: Tree[];
  /** Groups that are new since they were last looked at. */
  private readonly pending: Tree[] = [];
  /** Groups that have tried every move with the groups around them, and found none better. */
  private readonly settled = new Set<Tree>();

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
    for (const group of this.pending) {
      if (this.owner[group.point] === group && !this.improve(group)) this.settled.add(group);
      onStep();
    }
    return [...new Set(this.owner)];
  }

  /** Makes the first move that helps. A move with a group that is still pending waits for that group's turn. */
  private improve(group: Tree): boolean {
    const { moves } = this;
    if (this.spent()) return false;
    const borders = this.borders(group);
    for (const [other, links] of borders) {
      if (!this.settled.has(other) || this.spent()) continue;
      const both = [group, other];
      if (
        this.accept(both, this.trade(group, other, links, 0)) ||
        this.accept(both, this.trade(other, group, links, 1)) ||
        this.accept(both, moves.merge(group, other, this.hardestPull(group, other, links))) ||
        this.accept(both, moves.cross(group, other, links))
      ) {
        return true;
      }
    }
    for (const other of this.continuations(group, borders)) {
      if (this.accept([group, other], moves.merge(group, other, LEAST_PULL))) return true;
    }
    return !this.spent() && this.accept([group], moves.split(group));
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
  private continuations(group: Tree, borders: Map<Tree, Pair[]>): Set<Tree> {
    const found = new Set<Tree>();
    const seen = new Set<number>();
    for (const links of borders.values()) {
      for (const link of links) {
        for (const point of this.neighbours[link[1]]) {
          const other = this.owner[point];
          if (other === group || borders.has(other) || !this.settled.has(other) || seen.has(point)) continue;
          seen.add(point);
          if (!found.has(other) && this.moves.pull(group, point) > LEAST_PULL) found.add(other);
        }
      }
    }
    return found;
  }

  private accept(old: Tree[], fresh: Tree[] | undefined): boolean {
    if (!fresh || !(weigh(fresh) > weigh(old) + LEAST_GAIN)) return false;
    for (const group of fresh) this.install(group);
    return true;
  }

  private install(group: Tree): void {
    this.pending.push(group);
    for (const point of group.members()) this.owner[point] = group;
  }
}
