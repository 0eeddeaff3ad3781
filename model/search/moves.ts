import { between, distance, range } from '../geometry.ts';
import { highest } from '../lists.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { mergedFit, Tree, together, weigh } from './tree.ts';

/** Affinities are rough, so a move that they put this many nats behind is still fitted. */
const DOUBT = 5;
/** A point that is pulled this weakly stays where it is, however badly it fits there. */
const HOPELESS = -25;
/** Groups can cross only where they come this close, in model units. */
const CROSSING = 1.6;
/** Groups with more close links than this run side by side. */
const MOST_CLOSE = 30;

/**
 * Ways to regroup the points of one or two groups. Each returns the new groups, or nothing if it sees no hope.
 * The groups are trees with no branches.
 */
export class Moves {
  /** How many points have been fitted or weighed so far. */
  work = 0;

  constructor(private readonly problem: Problem) {}

  /** How well a point suits a group, the prior's liking for large groups included. */
  pull(group: Tree, point: number): number {
    this.work++;
    return (this.problem.model.affinity?.(group.fit, point) ?? 0) + Math.log(group.size);
  }

  refit(members: readonly number[], near: Tree, needed = -Infinity): Tree {
    const { problem } = this;
    this.work += members.length;
    const rival = needed - problem.logWeight(members.length, { logMarginal: 0 });
    return new Tree(problem, problem.model.refit?.(members, near.fit, rival) ?? problem.model.fit(members), members);
  }

  /** `pull` is the hardest that the larger group pulls a point of the smaller. */
  merge(a: Tree, b: Tree, pull: number): Tree[] | undefined {
    if (pull < HOPELESS) return undefined;
    this.work += Math.min(a.size, b.size);
    const fit = mergedFit(this.problem, a, b);
    const lead = this.problem.logWeight(a.size + b.size, fit) - a.whole - b.whole;
    // A quick fit can miss that one contour carries on from the other. Parts always seem to, where they meet.
    if (lead < -DOUBT && (this.problem.scene.outline || pull < -DOUBT)) return undefined;
    const quick = new Tree(this.problem, fit, together(a, b));
    const careful = this.refit(quick.members(), quick, a.whole + b.whole);
    return [careful.whole > quick.whole ? careful : quick];
  }

  /** Hands over the points that prefer the taker, spreading from the border, or else the one that comes closest. */
  trade(donor: Tree, taker: Tree, border: number[], inward: (point: number) => number[]): Tree[] | undefined {
    const moved = new Set<number>();
    const reached = new Set(border);
    let closest = -1;
    let strongest = -DOUBT;
    for (const point of reached) {
      const pull = this.pull(taker, point);
      if (pull < HOPELESS) continue;
      const preference = pull - this.pull(donor, point);
      if (preference > strongest) {
        closest = point;
        strongest = preference;
      }
      if (preference <= 0 || !this.problem.model.affinity) continue;
      moved.add(point);
      for (const next of inward(point)) reached.add(next);
    }
    if (closest < 0) return undefined;
    moved.add(closest);
    const left = donor.members().filter((point) => !moved.has(point));
    const rest = left.length ? [this.refit(left, donor)] : [];
    return [...rest, this.refit([...taker.members(), ...moved], taker, donor.whole + taker.whole - weigh(rest))];
  }

  /** Hands over some points whatever their affinities, which cannot foresee how far both objects would give. */
  push(donor: Tree, taker: Tree, moved: number[]): Tree[] | undefined {
    const needed = moved.reduce((sum, point) => sum + this.pull(donor, point), taker.whole);
    const grown = this.refit(taker.members().concat(moved), taker, needed);
    if (grown.whole < needed - 3 * DOUBT) return undefined;
    const left = donor.members().filter((point) => !moved.includes(point));
    return left.length ? [grown, this.refit(left, donor, donor.whole + taker.whole - grown.whole)] : [grown];
  }

  /** Gives each of some points to the group that pulls it hardest. */
  deal(points: readonly number[], groups: Tree[]): Tree[] {
    const takers = points.map((point) => highest(groups, (group) => this.pull(group, point)));
    return groups.map((group) => {
      const taken = points.filter((_, i) => takers[i] === group);
      return taken.length ? this.refit(group.members().concat(taken), group) : group;
    });
  }

  /**
   * Cuts two groups into arms where they touch, and pairs the arms afresh. The points at the junction could belong
   * to any arm, so they are dealt out afterwards.
   */
  cross(a: Tree, b: Tree, links: Pair[]): Tree[] | undefined {
    const { model, scene } = this.problem;
    const gap = ([i, j]: Pair): number => distance(scene.points[i], scene.points[j]);
    const close = links.filter((link) => gap(link) < CROSSING);
    const alongside = close.length > MOST_CLOSE;
    if (!model.position || !close.length || alongside || a.size + b.size < 8) return undefined;
    const touch = highest(close, (link) => -gap(link));
    const centre = between(scene.points[touch[0]], scene.points[touch[1]], 0.5);
    const junction: number[] = [];
    const cutUp = (group: Tree, at: number): number[][] => {
      const place = this.position(group, at);
      const sides: number[][] = [[], []];
      for (const point of group.members()) {
        if (distance(scene.points[point], centre) < CROSSING) junction.push(point);
        else sides[Number(this.position(group, point) > place)].push(point);
      }
      return sides.filter((side) => side.length);
    };
    const sides = [cutUp(a, touch[0]), cutUp(b, touch[1])];
    if (sides[0].length + sides[1].length < 3) return undefined;
    const [[p0, p1], [q0, q1]] = [a, b]
      .map((group, i) => sides[i].map((arm) => this.refit(arm, group)))
      .sort((p, q) => q.length - p.length);
    const joined = (p: Tree, q?: Tree): Tree =>
      q ? new Tree(this.problem, mergedFit(this.problem, p, q), together(p, q)) : p;
    const paired = highest(
      [
        [joined(p0, q0), joined(p1, q1)],
        [joined(p0, q1), joined(p1, q0)],
      ],
      weigh,
    );
    return this.deal(junction, paired);
  }

  /** Cuts a group in the middle, where it fits worst or at its widest gap, and then looks for a better cut nearby. */
  split(group: Tree): Tree[] | undefined {
    if (!this.problem.model.position || group.size < 4) return undefined;
    const placed = group
      .members()
      .map((point) => ({ point, place: this.position(group, point), pull: this.pull(group, point) }))
      .sort((p, q) => p.place - q.place);
    const order = placed.map(({ point }) => point);
    const tried = new Map<number, Tree[]>();
    const halves = (cut: number): Tree[] => {
      let found = tried.get(cut);
      if (!found) {
        const head = this.refit(order.slice(0, cut), group);
        found = [head, this.refit(order.slice(cut), group, group.whole - head.whole)];
        tried.set(cut, found);
      }
      return found;
    };
    const worth = (cut: number): number => (cut < 1 || cut >= group.size ? -Infinity : weigh(halves(cut)));

    const cuts = range(group.size).slice(1);
    const standingOut = (score: (cut: number) => number, by: number): number[] => {
      const top = highest(cuts, score);
      return score(top) > by + cuts.reduce((sum, cut) => sum + score(cut), 0) / cuts.length ? [top] : [];
    };
    const worst = standingOut((cut) => -placed[cut].pull - placed[cut - 1].pull, 1);
    const widest = standingOut((cut) => placed[cut].place - placed[cut - 1].place, 0.5);
    let cut = highest([group.size >> 1, ...worst, ...widest], worth);
    if (worth(cut) < group.whole - DOUBT) return undefined;
    for (let stride = Math.ceil(group.size / 8); stride >= 1; ) {
      const next = highest([cut, cut - stride, cut + stride], worth);
      if (next === cut) stride >>= 1;
      cut = next;
    }
    return halves(cut);
  }

  private position(group: Tree, point: number): number {
    this.work++;
    return this.problem.model.position?.(group.fit, point) ?? 0;
  }
}
