// Shapes whose parts are known by construction. They teach the model the clear cases, test it and fill its gallery.
import { bisectRight, range } from 'd3-array';
import { contours } from 'd3-contour';
import { arcLengths, outwardNormal, type Point, pointsAlong, signedArea } from '../../model/geometry.ts';
import type { Random } from '../../stimuli/random.ts';

export interface Constructed {
  outline: Point[];
  /** Entry i is the part of the edge from vertex i to the next. */
  labels: number[];
}

/** A solid, as the distance to its edge, negative inside. */
type Solid = (x: number, y: number) => number;

export function rod([ax, ay]: Point, [bx, by]: Point, radius: number, endRadius: number = radius): Solid {
  const [dx, dy] = [bx - ax, by - ay];
  return (x, y) => {
    const t = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
    return Math.sqrt((x - ax - t * dx) ** 2 + (y - ay - t * dy) ** 2) - radius - t * (endRadius - radius);
  };
}

export const disc = (centre: Point, radius: number): Solid => rod(centre, centre, radius);

export const toward = ([x, y]: Point, angle: number, distance: number): Point => [
  x + distance * Math.cos(angle),
  y + distance * Math.sin(angle),
];

/** The outline of overlapping solids that lie within 5 of the origin. Each solid is a part. */
export function union(...solids: Solid[]): Constructed {
  const cells = 160;
  const place = (cell: number): number => (cell / cells - 0.5) * 10;
  const depths = range(cells * cells).map((i) => {
    const [x, y] = [place((i % cells) + 0.5), place(Math.floor(i / cells) + 0.5)];
    return solids.reduce((deepest, solid) => Math.max(deepest, -solid(x, y)), -Infinity);
  });
  const [[ring]] = contours().size([cells, cells]).contour(depths, 0).coordinates;
  const outline = ring.slice(1).map(([x, y]): Point => [place(x), place(y)]);
  const labels = outline.map(([x, y], i) => {
    const [u, v] = outline[(i + 1) % outline.length];
    const distances = solids.map((solid) => solid((x + u) / 2, (y + v) / 2));
    return distances.indexOf(Math.min(...distances));
  });
  return { outline, labels };
}

const whole = (outline: Point[]): Constructed => ({ outline, labels: outline.map(() => 0) });

function bentBar(random: Random): Constructed {
  const [radius, sweep] = [random.uniform(0.25, 0.6), random.uniform(0.6, 3.2)];
  const spine = range(13).map((i) => toward([0, 0], (sweep * i) / 12, 2.2));
  const links = spine.slice(1).map((point, i) => rod(spine[i], point, radius));
  return whole(union((x, y) => links.reduce((least, link) => Math.min(least, link(x, y)), Infinity)).outline);
}

/** With a round tip or a pointed one. */
function leaf(random: Random): Constructed {
  const radius = random.uniform(0.7, 1.2);
  const blade = random.pick([
    rod([0, 0], [random.uniform(0, 1.8), 0], radius),
    rod([0, 0], [random.uniform(1.8, 3.5), 0], radius, 0.08),
  ]);
  return union(blade, rod([0, 0], [-random.uniform(2.4, 4), 0], random.uniform(0.13, 0.3)));
}

function limbed(random: Random, count: number): Constructed {
  const [reach, girth] = [random.uniform(1.7, 2.4), random.uniform(0.55, 0.9)];
  const sockets = random.shuffled([-1, 0, 1].flatMap((along) => [-1, 1].map((side) => [along, side])));
  const limbs = sockets.slice(0, count).map(([along, side]) => {
    const root: Point = [along * reach * random.uniform(0.65, 1), 0];
    const angle = side * (Math.PI / 2 - along * random.uniform(0, 0.6));
    return rod(root, toward(root, angle, girth + random.uniform(1, 2.2)), random.uniform(0.16, 0.32));
  });
  return union(rod([-reach, 0], [reach, 0], girth), ...limbs);
}

/** Generators of shapes with random proportions, by kind. */
export const KINDS: Record<string, (random: Random) => Constructed> = {
  ellipse: (random) => {
    const aspect = 8 ** random.uniform();
    return whole(range(120).map((i) => [aspect * Math.cos((i * Math.PI) / 60), Math.sin((i * Math.PI) / 60)]));
  },
  rectangle: (random) => {
    const width = 10 ** random.uniform();
    return whole([
      [0, 0],
      [width, 0],
      [width, 1],
      [0, 1],
    ]);
  },
  triangle: (random) =>
    whole([
      [0, 0],
      [1, 0],
      [random.uniform(-0.3, 1.3), 6 ** random.uniform(-1, 1)],
    ]),
  bar: (random) => union(rod([-2, 0], [random.uniform(0, 3), 0], random.uniform(0.25, 0.8), random.uniform(0.25, 0.8))),
  'bent bar': bentBar,
  tee: (random) => {
    const [reach, radius] = [random.uniform(1.4, 2.6), random.uniform(0.28, 0.5)];
    const foot: Point = [reach * random.uniform(-0.25, 0.25), 0];
    const tip = toward(foot, Math.PI / 2 + random.uniform(-0.3, 0.3), random.uniform(1.6, 3.6));
    return union(rod([-reach, 0], [reach, 0], radius), rod(foot, tip, radius * random.uniform(0.6, 1)));
  },
  leaf,
  dumbbell: (random) => {
    const reach = random.uniform(1.7, 2.8);
    const weights = [-reach, reach].map((x) => disc([x, 0], random.uniform(0.7, 1.15)));
    return union(rod([-reach, 0], [reach, 0], random.uniform(0.16, 0.33)), ...weights);
  },
  'prickly pear': pricklyPear,
  'two limbs': (random) => limbed(random, 2),
  'three or four limbs': (random) => limbed(random, 3 + random.index(2)),
  'five or six limbs': (random) => limbed(random, 5 + random.index(2)),
};

/** The same shape with `count` evenly spaced vertices, each moved outwards by `offset` times the root of the area. */
export function redrawn(
  { outline, labels }: Constructed,
  count: number,
  offset: (vertex: number, label: number) => number = () => 0,
): Constructed {
  const ring = [...outline, outline[0]];
  const places = arcLengths(ring);
  const area = signedArea(outline);
  const shares = range(count).map((i) => i / count);
  const points = pointsAlong(ring, shares);
  const newLabels = shares.map(
    (share) => labels[bisectRight(places, (share + 0.5 / count) * places[outline.length]) - 1],
  );
  const moved = points.map(([x, y], i): Point => {
    const [nx, ny] = outwardNormal(points[(i + count - 1) % count], points[(i + 1) % count]);
    const by = offset(i, newLabels[i]) * Math.sign(area) * Math.sqrt(Math.abs(area));
    return [x + by * nx, y + by * ny];
  });
  return { outline: moved, labels: newLabels };
}

/** Heights from −1/2 to 1/2 over a period of π: teeth, scallops, ripples and spines. */
const TEXTURES: ((phase: number) => number)[] = [
  (phase) => Math.asin(Math.sin(2 * phase)) / Math.PI,
  (phase) => Math.abs(Math.sin(phase)) - 0.5,
  (phase) => Math.sin(2 * phase) / 2,
  (phase) => Math.sin(phase) ** 8 - 0.5,
];

/** Two lobes, each with a texture of its own, after the paper's Figure 10C. */
function pricklyPear(random: Random): Constructed {
  const [large, small] = [random.uniform(1.6, 2), random.uniform(1.1, 1.5)];
  const tip = toward([-0.8, 0], random.uniform(-0.7, 0.7), (large + small) * random.uniform(0.8, 0.92));
  const lobes = union(rod([-0.8 - random.uniform(0, 1), 0], [-0.8, 0], large), disc(tip, small));
  const textures = random.shuffled(TEXTURES).map((texture) => {
    const period = random.uniform(8, 20);
    const height = period * random.uniform(0.0015, 0.0045);
    return (vertex: number): number => height * texture((Math.PI * vertex) / period);
  });
  return redrawn(lobes, 400, (vertex, label) => textures[label](vertex));
}
