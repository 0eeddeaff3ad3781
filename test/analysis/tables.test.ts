import { readFileSync } from 'node:fs';
import { flatRollup, sum } from 'd3-array';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { csvRows, fitTable, type TableOptions, unescapeFormula } from '../../analysis/index.ts';
import { numbersOf } from '../../analysis/tables/column.ts';
import { openTable } from '../../analysis/tables/table.ts';
import { posteriors } from '../../model/index.ts';

const clean = readFileSync(new URL('../fixtures/analysis/alike.csv', import.meta.url), 'utf8');
const [header, ...lines] = clean.trim().split('\n');
const rows = lines.map((line) => line.split(','));
const columns = { predictor: 'x', response: 'y', participant: 'person' };

const fitOf = (text: string, options: Partial<TableOptions> = {}) => fitTable(text, { ...columns, ...options });
const answeredAs = (no: string, yes: string) => clean.replace(/0$/gm, no).replace(/1$/gm, yes);
const german = clean.replaceAll(',', ';').replaceAll('.', ',');

test.each<[string, string, Partial<TableOptions>?]>([
  ['semicolons and decimal commas', german],
  ['tabs', clean.replaceAll(',', '\t')],
  ['tabs and decimal commas', german.replaceAll(';', '\t')],
  ['quoted decimal commas', german.replace(/[^;\n]+/g, '"$&"').replaceAll(';', ',')],
  ['a byte-order mark', `\uFEFF${clean.replace(header, '"person",x,z,y')}`],
  ['Windows line ends', clean.replaceAll('\n', '\r\n')],
  ['a title', `Pilot, second wave; y against x\nExported,2024-05-01,,\n\n${clean}`],
  ['a title and a separator line', `sep=;\nPilot;;;\n${german}`],
  ['blank rows', clean.replaceAll('\n', '\n,,,\n\n')],
  ['other letter case and spaces', clean.replace(header, ' Person , X,Z,Y ').replaceAll(',', ', ')],
  ['a repeated header', [header, ...lines.slice(0, 50), header, ...lines.slice(50)].join('\n')],
  ['a total', `${clean}Total,-170,-150,95\n`],
  [
    'a total under each of two joined files',
    [header, ...lines.slice(0, 50), 'Total,1,1,9', header, ...lines.slice(50), 'Total,1,1,9'].join('\n'),
  ],
  ['a last person named Sum', clean.replace(/^p03/gm, 'sum')],
  [
    'a condition named total',
    [`occlusion,${header}`, ...lines.map((line, i) => `${i % 2 ? 'total' : 'partial'},${line}`)].join('\n'),
  ],
  ['row names', [`"",${header}`, ...lines.map((line, i) => `"${i}",${line}`)].join('\n')],
  ['true minus signs', clean.replaceAll('-', '−')],
  ['yes and no', answeredAs('No', 'yes')],
  ['TRUE and FALSE', answeredAs('FALSE', 'TRUE')],
  ['answers as decimals', answeredAs('0.0', '1.0')],
  ['its own labels', answeredAs('left', 'Right'), { positive: 'right' }],
  [
    'counts for each stimulus',
    csvRows([
      ['person', 'x', 'y', 'n'],
      ...flatRollup(
        rows,
        (own) => [sum(own, (row) => Number(row[3])), own.length],
        (row) => row[0],
        (row) => Number(row[1]),
      ).map((row) => row.flat()),
    ]),
    { trials: 'n' },
  ],
  [
    'rows that are filtered out',
    `${clean}p09,1,99,1\n`.replace(/^(p0[123],[^,]*),[^,]*/gm, '$1,2.0'),
    { where: { Z: '2' } },
  ],
])('a table with %s gives the clean table’s fit', async (_, text, options) => {
  const [fit, expected] = [await fitOf(text, options), await fitOf(clean)];
  expect(fit.logistic).toEqual(expected.logistic);
  expect(fit.provenance.dataHash).toBe(expected.provenance.dataHash);
  expect(fit.notes).toEqual([]);
});

test('rows with missing values are left out, counted and reported', async () => {
  const fit = await fitOf(`${clean}p01,NA,1,1\np01,1,1,\np02,#N/A,1,n/a\np01,1\n`);
  expect(fit.logistic).toEqual((await fitOf(clean)).logistic);
  expect(fit.notes).toEqual(['Missing values left out 4 of 184 rows (x: 2; y: 3).']);
});

test('a study’s own trials table is fitted without its practice and excluded trials, unless a filter says otherwise', async () => {
  const own = [
    `${header},role,fitted,excluded_by`,
    ...lines.map((line) => `${line},main,1,`),
    'p01,9,1,0,practice,0,',
    'p01,9,1,0,main,0,fast',
  ].join('\n');
  const fit = await fitOf(own);
  expect(fit.logistic).toEqual((await fitOf(clean)).logistic);
  expect(fit.notes).toEqual([expect.stringMatching(/fitted = 1/)]);
  expect((await fitOf(own, { where: { Role: 'main' } })).trials).toBe(lines.length + 1);
});

test('a column of people that was not named is pointed out', async () => {
  const fit = await fitOf(clean, { participant: undefined });
  expect(fit.participants).toBe(1);
  expect(fit.notes[0]).toMatch(/column person.*--participant/);
});

test('stimuli that share a predictor are pooled apart if a column names them', async () => {
  const named = await fitOf(clean, { stimulus: 'z' });
  expect(named.pooledLogOdds?.cells).toBe(new Set(rows.map((row) => row[2])).size);
});

test.each<[string, string, RegExp, Partial<TableOptions>?]>([
  ['a missing column', `A title\n${clean}`, /no column “odds”\. It has: person, x, z, y\./, { predictor: 'odds' }],
  ['no column that was named', 'A title\na;b;c\n1,5;2;3', /It has: a, b, c\./],
  ['a column twice', clean.replace('z', 'x'), /2 columns named “x”/],
  ['a word for a number', `${clean}p01,high,1,1`, /Row 182, column x: “high” is not a finite number/],
  ['an infinite number', `${clean}p01,1e999,1,1`, /Row 182.*not a finite/],
  ['an ambiguous comma', 'person,x,y\na,"1,234",1\na,2,0', /Row 2.*decimal comma or a thousands/],
  ['two decimal marks', 'person;x;y\na;1,5;1\na;2.5;0', /Row 3.*another decimal mark/],
  ['unquoted decimal commas', 'person,x,y\na,1,5,1\na,2,5,0', /Row 2 has 4 cells, but the header has 3/],
  ['an open quotation mark', `${clean}"p01,1,1,1\np01,1,1,1`, /Row 182.*quotation mark/],
  ['answers of 1 and 2', answeredAs('2', '1'), /“2” is not 1\/0.*--trials.*--positive/],
  ['a third label', `${answeredAs('a', 'b')}p01,1,1,c`, /“c” is a third answer/, { positive: 'a' }],
  ['a label that never occurs', clean, /never holds “two”/, { positive: 'two' }],
  ['more 1s than trials', 'person,x,y,n\na,1,5,4', /Row 2 counts 5 in y, but only 4 in n/, { trials: 'n' }],
  ['shares for counts', 'person,x,y,n\na,1,0.5,4', /“0.5” is not a count/, { trials: 'n' }],
  ['a filter that nothing passes', clean, /No row is left with z = 77/, { where: { z: '77' } }],
  ['simulated rows among people’s', 'person,x,y,kind\na,1,1,person\nb,2,0,simulated', /mixes simulated/],
  ['another encoding in the header', 'Pers\uFFFDn,x,y\na,1,1', /not UTF-8/],
  ['UTF-16', Buffer.from('person,x,y\na,1,1', 'utf16le').toString(), /not UTF-8/],
  ['another encoding', 'person,x,y\nJ\uFFFDrg,1,1', /Row 2: .*not UTF-8/],
  ['no rows', header, /no rows/],
  ['nothing', '\n,,\n', /empty/],
])('a table with %s is refused with the cause', async (_, text, message, options) => {
  await expect(fitOf(text, options)).rejects.toThrow(message);
});

test('a table without a header has numbered columns', () => {
  const table = openTable('Dots\n1,5;2\n3;4,25\n');
  expect(table.read(table.names).map((column) => [column.name, ...numbersOf(column)])).toEqual([
    ['1', 1.5, 3],
    ['2', 2, 4.25],
  ]);
});

describe('coordinates in place of a predictor', () => {
  const bent = (rise: number): [number, number][] => [
    [0, 0],
    [1, 0],
    [2, 0],
    [3, rise],
    [4, 2 * rise],
  ];
  const rises = [0, 0.25, 0.5, 1];
  const answers = rises.map((_, i) => [2 + 5 * i, 20]);
  const counts = { response: 'k', trials: 'n' };
  const table = (names: string[], cellsOf: (rise: number) => (string | number)[]) =>
    csvRows([[...names, 'k', 'n'], ...rises.map((rise, i) => [...cellsOf(rise), ...answers[i]])]);
  const oddsOf = (groupings: string[]) => (rise: number) => {
    const labels = ['00000', ...groupings].map((text) => [...text]);
    const [{ probability }] = posteriors(bent(rise), labels, { objects: 'contour', preset: 'paper' });
    return [Math.log((1 - probability) / probability)];
  };
  const slopeOf = async (text: string, options: Partial<TableOptions>) =>
    (await fitTable(text, { ...counts, ...options })).headline?.estimate.slope ?? Number.NaN;

  test.each<[string, string, Partial<TableOptions>]>([
    [
      'a list',
      table(['dots'], (rise) => [
        bent(rise)
          .map((point) => point.join(' '))
          .join('; '),
      ]),
      { coordinates: 'dots' },
    ],
    ['JSON', table(['dots'], (rise) => [JSON.stringify(bent(rise))]), { coordinates: 'dots' }],
    [
      'columns',
      table(
        [1, 2, 3, 4, 5, 6].flatMap((i) => [`X_${i}`, `Y_${i}`]),
        (rise) => [...bent(rise).flat(), '', ''],
      ),
      { coordinates: true },
    ],
  ])('points as %s give the odds of any two contours', async (_, text, options) => {
    const expected = await slopeOf(table(['x'], oddsOf(['01111', '00111', '00011', '00001'])), { predictor: 'x' });
    expect(await slopeOf(text, options)).toBeCloseTo(expected, 6);
  });

  test('a column of groups names the grouping', async () => {
    const text = table(['dots', 'parts'], (rise) => [JSON.stringify(bent(rise)), 'a a a b b']);
    const expected = await slopeOf(table(['x'], oddsOf(['00011'])), { predictor: 'x' });
    expect(await slopeOf(text, { coordinates: 'dots', groups: 'parts' })).toBeCloseTo(expected, 6);
  });

  test('too many points to try every split are refused', async () => {
    const text = table(['dots'], (rise) => [Array.from({ length: 201 }, (_, i) => `${i} ${rise * (i % 2)}`).join(';')]);
    await expect(slopeOf(text, { coordinates: 'dots' })).rejects.toThrow(/Row 2: .*201 points.*--groups/);
  });

  test('points that cannot be read name their row', async () => {
    await expect(
      slopeOf(
        table(['dots'], () => ['0,5 1; 2 3,5']),
        { coordinates: 'dots' },
      ),
    ).rejects.toThrow(/Row 2.*not a list of points/);
    const text = table(['dots', 'parts'], () => ['0 0; 1 0; 2 0', 'a b']);
    await expect(slopeOf(text, { coordinates: 'dots', groups: 'parts' })).rejects.toThrow(
      /Row 2: .*label for each of the 3/,
    );
  });
});

describe('the CSV writer', () => {
  test('escapes formulas, and leaves numbers alone', () => {
    expect(csvRows([['=1+1', '-x', -1.5, "'quoted", "'=a", null, true]])).toBe("'=1+1,'-x,-1.5,'quoted,''=a,,true\n");
  });

  test('writes any text so that it is no formula, and can be restored', () => {
    const text = fc.string({ unit: fc.constantFrom(...'=+-@\'",\t\r\n aü🙂') });
    fc.assert(
      fc.property(fc.array(fc.tuple(text, text), { minLength: 1 }), (written) => {
        const read = Papa.parse<string[]>(csvRows(written), { delimiter: ',', newline: '\n' }).data.slice(0, -1);
        expect(read.flat().filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
        expect(read.map((row) => row.map(unescapeFormula))).toEqual(written);
      }),
    );
  });
});

describe('a row labelled total', () => {
  const counts = 'person,x,y,n\na,-1,3,20\nb,0,8,20\nc,1,15,20\n';

  test.each([
    ['last', `${clean}total,1.5,0,1`],
    ['last, with the largest predictor', `${clean}total,40,0,1`],
    ['first', clean.replace(header, `${header}\nTotal,1.5,0,1`)],
    ['alone between blank rows', [header, ...lines.slice(0, 9), '', 'sum,0,0,0', '', ...lines.slice(9)].join('\n')],
  ])('is a person’s answer when it comes %s', async (_, text) => {
    expect(await fitOf(text)).toMatchObject({ trials: lines.length + 1, participants: 4 });
  });

  test.each([
    ['Total,0,26,60', 60],
    ['Total,,26,60', 60],
    ['Total,2,19,20', 80],
  ])('among counts, %s leaves %i trials', async (row, trials) => {
    expect((await fitOf(counts + row, { trials: 'n' })).trials).toBe(trials);
  });
});
