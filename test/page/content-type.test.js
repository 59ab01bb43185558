import { expect, test } from 'vitest';
import { kindOfType, sniffKind } from '../../src/page/content-type.ts';

test.each([
  ['application/xhtml+xml', 'html'],
  ['application/pdf', 'pdf'],
  ['text/plain', 'other'],
  ['', 'unknown'],
])('the type %j is %s', (type, kind) => expect(kindOfType(type)).toBe(kind));

test.each([
  ['\ufeff\n<!DOCTYPE html>', 'html'],
  ['<?xml version="1.0"?><html>', 'html'],
  ['%PDF-1.7', 'pdf'],
  ['<?xml version="1.0"?><rss>', 'other'],
  ['', 'other'],
])('the body %j is %s', (body, kind) => expect(sniffKind(Buffer.from(body))).toBe(kind));
