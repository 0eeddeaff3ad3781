/** The first of the items with the highest score. */
export function highest<T>(items: readonly T[], score: (item: T) => number): T {
  const scores = items.map(score);
  return items[scores.reduce((best, value, i) => (value > scores[best] ? i : best), 0)];
}
