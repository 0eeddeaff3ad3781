import { centroid, type Point } from '../geometry.ts';
import type { Form, ObjectModel, Piece, Scene } from '../object.ts';
import { backbones } from './backbones.ts';
import { AxisFitter, type CurveFit } from './fitter.ts';
import type { CurveLaw } from './law.ts';
import { controlPoints, splineAlong } from './spline.ts';

/** Contours and the paper's parts: ribs that sprout from a spline. On an outline, ribs are signed. */
export class CurveModel implements ObjectModel<CurveFit> {
  private readonly fitter: AxisFitter;
  /** Where the axis probably passes each point: through a dot, and through the centre of an outline's inscribed circle. */
  private readonly anchors: Point[];

  constructor(
    private readonly scene: Scene,
    private readonly law: CurveLaw,
  ) {
    const { points, outline } = scene;
    this.fitter = new AxisFitter(scene, law);
    this.anchors = outline
      ? points.map(([x, y], i) => [
          x - outline.radii[i] * outline.normals[i][0],
          y - outline.radii[i] * outline.normals[i][1],
        ])
      : points;
  }

  fit(members: readonly number[]): CurveFit {
    const anchors = members.map((i) => this.anchors[i]);
    const paths = backbones(anchors, 5);
    if (this.scene.outline) paths.push([centroid(anchors)], [centroid(members.map((i) => this.scene.points[i]))]);
    this.fitter.load(members);
    return paths
      .map((path) => this.fitter.climb(splineAlong(path), 1e-4, 60))
      .reduce((best, fit) => (fit.logMarginal > best.logMarginal ? fit : best));
  }

  merge(a: Piece<CurveFit>, b: Piece<CurveFit>): CurveFit {
    const members = a.members().concat(b.members());
    this.fitter.load(members);
    return this.fitter.climb(
      splineAlong(
        backbones(
          members.map((i) => this.anchors[i]),
          2,
        )[0],
      ),
      1e-2,
      20,
    );
  }

  describe({ controls, size, sum, squares }: CurveFit): Form {
    const nu = this.law.prior.nu + size;
    const variance = (this.law.scatter(size, sum, squares) / nu) * (1 + 1 / (this.law.prior.kappa + size));
    return {
      axis: controlPoints(controls),
      ribs: { mean: [this.law.meanRib(size, sum)], scale: Math.sqrt(variance), nu },
    };
  }
}
