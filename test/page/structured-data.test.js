import { expect, test } from 'vitest';
import { thingsOf } from '../../src/page/structured-data.ts';

test('JSON-LD with too many objects and lists is not parsed, and the other scripts still are', () => {
  const nested = (depth) => ({ json: `{"@type":"Deep","a":${'['.repeat(depth)}${']'.repeat(depth)}}` });
  const typesIn = (...scripts) =>
    thingsOf([...scripts, { json: '{"@type":"Article"}' }]).map((thing) => thing['@type']);
  expect(typesIn(nested(1_000_000))).toEqual(['Article']);
  expect(typesIn(nested(60_000), nested(60_000))).toEqual(['Deep', 'Article']);
});
