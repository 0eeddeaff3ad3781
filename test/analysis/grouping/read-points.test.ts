import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPoints } from '../../../analysis/grouping/read-points.ts';

const POINTS = [
  [0, 0],
  [1.5, -2],
  [30, 0.25],
];

test.each(
  Object.entries({
    'a header': 'x,y\n0,0\n1.5,-2\n30,0.25\n',
    'no header': '0,0\n1.5,-2\n30,0.25',
    'y before x, among other columns': 'id,Y,size,X\n7,0,1,0\n9,-2,1,1.5\n4,0.25,1,30',
    'other names': 'east,north\n0,0\n1.5,-2\n30,0.25',
    'other names and a column of text': 'name,east,north\na,0,0\nb,1.5,-2\nc,30,0.25',
    'semicolons and decimal commas': 'x;y\r\n0;0\r\n1,5;-2\r\n30;0,25\r\n',
    'a title and blank rows': 'My dots\n\nx\ty\n0\t0\n\n1.5\t-2\n30\t0.25\n',
    'labels and no header': '0,0,a\n1.5,-2,b\n30,0.25,a',
    'row numbers and no header': '1,0,0\n2,1.5,-2\n3,30,0.25',
    'an empty column and no header': '0,,0\n1.5,,-2\n30,,0.25',
    'R’s write.csv': '"","V1","V2"\n"1",0,0\n"2",1.5,-2\n"3",30,0.25\n',
    'NumPy’s savetxt': '# x y\n0.0e+00 0.0e+00\n1.5e+00 -2.0e+00\n3.0e+01 2.5e-01\n',
    'MATLAB’s save -ascii': '   0.0e+00   0.0e+00\n   1.5e+00  -2.0e+00\n   3.0e+01   2.5e-01\n',
    'JSON pairs': '[[0,0],[1.5,-2],[30,0.25]]',
    'JSON objects': ' [{"x":0,"y":0,"id":1},{"y":-2,"x":1.5},{"x":"30","y":"0.25"}]',
    'JSON under points': '{"name":"a","points":[[0,0],[1.5,-2],[30,0.25]]}',
    'JSON under outline': '{"outline":[[0,0],[1.5,-2],[30,0.25]]}',
    'JSON columns': '{"x":[0,1.5,30],"y":[0,-2,0.25]}',
  }),
)('reads %s', (_, text) => {
  expect(readPoints(text)).toEqual(POINTS);
});

test('takes the columns that are named, by header or by number', () => {
  expect(readPoints('a,b,c\n0,9,0\n-2,7,1.5\n0.25,8,30', ['c', 'a'])).toEqual(POINTS);
  expect(readPoints('9,0,0\n2,1.5,-2\n3,30,0.25', ['2', '3'])).toEqual(POINTS);
});

test.each([
  ['x,y\n', /no points/],
  ['[]', /no points/],
  ['x,y\n1,2\n3,\n', /Row 3, column y/],
  ['x,y\n1,2\nNaN,4\n', /Row 3, column x: “NaN”/],
  ['NaN,2\n3,4\n5,6', /first row mixes numbers and text/],
  ['x\n1\n2\n', /two columns of numbers/],
  ['5,2,3\n4,5,6\n', /3 columns of numbers \(1, 2 and 3\)/],
  ['[[1,2],[3,4,5]]', /Point 1 must be two numbers.*\[3,4,5\]/],
  ['[{"x":1,"y":null}]', /Point 0/],
  ['[[1,2],\n]', /^The JSON is not valid: .*$/],
  ['{"dots":[]}', /under “points” or “outline”/],
  ['{"x":[1,2],"y":[1]}', /2 values of x but 1 of y/],
])('refuses %j', (text, message) => {
  expect(() => readPoints(text)).toThrow(message);
});

test('any finite points survive being written as text', () => {
  const coordinate = fc.double({ min: -1e50, max: 1e50, noNaN: true }).map((value) => value + 0);
  const points = fc.array(fc.tuple(coordinate, coordinate), { minLength: 1 });
  fc.assert(
    fc.property(points, fc.constantFrom(',', ';', '\t', ' '), fc.boolean(), (written, delimiter, headed) => {
      const rows = [...(headed ? [['x', 'y']] : []), ...written];
      expect(readPoints(rows.map((row) => row.join(delimiter)).join('\n'))).toEqual(written);
    }),
  );
});
