import { test } from 'vitest';
import { PHONE } from '../../../support/participant.ts';
import { expectAccessible } from '../../participant/support.ts';
import { usePlayground } from './support.ts';

const openPlayground = usePlayground();

test.each([
  ['laptop', { viewport: { width: 1280, height: 800 } }],
  ['phone', { ...PHONE, deviceScaleFactor: 1 }],
])('every mode is accessible on a %s', async (_, device) => {
  const user = await openPlayground(device);
  async function check(name: string) {
    await user.settled();
    await expectAccessible(user.page, `playground-${name}`);
  }
  await check('contours');
  await user.choose('Clusters');
  await user.press('Three clouds');
  await user.says('3 clusters');
  await check('clusters');
  await user.press('Clear');
  await check('empty');
  await user.choose('Parts');
  await check('parts');
  await user.press('Occluded');
  await check('occluded');
  await user.choose('Photograph');
  await user.see('No photograph yet');
  await expectAccessible(user.page, 'playground-no-photograph');
  await user.press('Generated scene 1');
  await check('photograph');
  await user.page.getByRole('application').press('Enter');
  await user.says('Together p = 1.00');
  await check('pixel');
});
