export const STYLE = `
:root { color-scheme: light; --ink: #1d2430; --quiet: #566070; --rule: #dde1e7; --wash: #f4f6f9; --accent: #1f5fa8; }
* { box-sizing: border-box; }
body { margin: 0; background: white; color: var(--ink); font: 16px/1.55 system-ui, -apple-system, 'Segoe UI', sans-serif; overflow-wrap: break-word; }
main { max-width: 800px; margin: 0 auto; padding: 40px 20px 64px; }
h1 { margin: 4px 0 12px; font-size: 1.9rem; line-height: 1.2; letter-spacing: -0.015em; }
h2 { margin: 40px 0 12px; padding-top: 20px; border-top: 1px solid var(--rule); font-size: 1.2rem; }
p { margin: 10px 0; }
.sample { margin: 0; color: var(--quiet); font-size: 0.9rem; }
.finding { margin: 18px 0; padding: 6px 18px; border-left: 4px solid var(--accent); background: var(--wash); font-size: 1.08rem; }
.simulated { margin: 0; padding: 10px 20px; border-bottom: 2px solid #9a3412; background: #ffedd5; color: #7c2d12; font-weight: 700; text-align: center; }
.aside, figcaption { color: var(--quiet); font-size: 0.9rem; }
figure { margin: 20px 0; }
figcaption { margin-top: 8px; }
svg { display: block; width: 100%; height: auto; }
.narrow { display: none; }
.scroll { margin: 14px 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.95rem; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 0 7px 14px; border-bottom: 1px solid var(--rule); text-align: right; }
th:first-child { padding-left: 0; text-align: left; }
thead th { border-bottom-color: var(--quiet); color: var(--quiet); font-size: 0.82rem; font-weight: 600; vertical-align: bottom; }
tbody th { font-weight: 400; }
.misses { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 20px 16px; margin: 16px 0; }
.misses figure { margin: 0; }
.misses svg { border-radius: 6px; }
.misses span { display: block; }
.misses span:first-child { color: var(--ink); font-weight: 600; }
summary { margin-top: 36px; color: var(--accent); font-weight: 600; cursor: pointer; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 6px 20px; font-size: 0.9rem; }
dt { color: var(--quiet); }
dd { margin: 0; font: 0.82rem/1.7 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; }
@media screen and (max-width: 560px) {
  main { padding: 24px 16px 48px; }
  h1 { font-size: 1.5rem; }
  .finding { padding: 2px 14px; font-size: 1rem; }
  .wide { display: none; }
  .narrow { display: block; }
  table { font-size: 0.84rem; }
  th, td { padding-left: 8px; }
  .misses { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .misses figcaption { font-size: 0.8rem; }
  dl { display: block; }
  dd { margin-bottom: 8px; }
}
@media print {
  :root { font-size: 13px; }
  body { font-size: 1rem; }
  main { padding: 12px 0 0; }
  h2 { margin-top: 22px; break-after: avoid; }
  figure, table, .finding { break-inside: avoid; }
  .wide { max-width: 560px; }
  .misses { max-width: 520px; }
}
`;

/** Repeats the label in the margin of every printed page. */
export const SIMULATED_PAGES = `@page { margin: 18mm; @top-center { content: 'SIMULATED DATA'; color: #9a3412; font: bold 10pt sans-serif; } }`;
