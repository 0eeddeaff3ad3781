import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { completed, parseNumber, parseNumbers } from '../../console/form/schema.ts';
import { freeSlug } from '../../console/studies/slugs.ts';
import { experiments } from '../../experiments/list.ts';
import { studySettingsSchema } from '../../experiments/study-settings.ts';
import { SLUG_PATTERN } from '../../server/studies/save.ts';

test('the form starts from the defaults that the server would give', () => {
  for (const schema of [studySettingsSchema, ...experiments.map(({ options }) => options)]) {
    expect(completed(z.toJSONSchema(schema, { io: 'input' }) as object)).toEqual(schema.parse({}));
  }
});

test('numbers are read back as they are written, with any separator', () => {
  const number = fc.integer({ min: -1e9, max: 1e9 }).map((whole) => whole / 1000);
  fc.assert(
    fc.property(fc.array(number), fc.constantFrom(',', ', ', ' ', ';', ' , ', '\t'), (numbers, separator) => {
      expect(parseNumbers(numbers.join(separator))).toEqual(numbers);
    }),
  );
});

test('text that could be misread never becomes a number', () => {
  for (const text of ['', '1,5', '0x10', '1 000', '5 ms', 'Infinity', '1e999']) expect(parseNumber(text)).toBe(text);
  expect(parseNumbers('0,5; 1,5')).toEqual(['0,5', '1,5']);
});

test('any title gives a link name that the server takes, and that is free', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200, size: 'max' }), (title) => {
      const first = freeSlug(title, []);
      const second = freeSlug(title, [{ slug: first }]);
      for (const slug of [first, second]) expect(slug).toMatch(SLUG_PATTERN);
      expect(second).not.toBe(first);
    }),
  );
});
