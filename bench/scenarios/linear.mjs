// Seeded awkward input, a few scraps repeated, at two sizes: each parser's time must grow no faster than the size.
import { SitetrawlError } from '../../dist/model/errors.js';
import { PARSERS } from '../lib/parsers.mjs';
import { seededRandom } from '../lib/random.mjs';

const SHAPES = 1000;
const SMALL_BYTES = 6000;
const GROWTH = 8;
/** Quadratic time would grow 64 times. Under this many milliseconds, noise decides. */
const [MAX_SLOWDOWN, NOISE_MS] = [GROWTH * 3, 20];

async function millisecondsFor(parse, { opening, unit, ending }, bytes) {
  const input = Buffer.from(opening + unit.repeat(bytes / unit.length) + ending);
  const startedMs = performance.now();
  try {
    await parse(input);
  } catch (error) {
    if (!(error instanceof SitetrawlError)) throw error;
  }
  return performance.now() - startedMs;
}

/** One slow reading may be a garbage collection, so it takes three. */
async function growsTooFast(parse, shape, bytes) {
  for (let attempt = 0; attempt < 3; attempt++) {
    const largeMs = await millisecondsFor(parse, shape, bytes * GROWTH);
    if (largeMs < NOISE_MS || largeMs < MAX_SLOWDOWN * (await millisecondsFor(parse, shape, bytes))) return false;
  }
  return true;
}

export default async function linear() {
  for (const [name, { openings, scraps, parse }] of Object.entries(PARSERS)) {
    const random = seededRandom();
    const pick = (list) => list[Math.floor(random() * list.length)];
    const some = () => Array.from({ length: pick([1, 1, 2, 3]) }, () => pick(scraps)).join('');
    const slow = [];
    for (let i = 0; i < SHAPES; i++) {
      const shape = { opening: pick(openings) + pick(['', some()]), unit: some(), ending: some() + pick(['', '">']) };
      // A parser that judges by a file's start may take another way once the ending lies past that, so it takes two steps.
      if ((await growsTooFast(parse, shape, SMALL_BYTES)) && (await growsTooFast(parse, shape, SMALL_BYTES * GROWTH)))
        slow.push(shape);
    }
    console.log(`${name}: ${slow.length} of ${SHAPES} shapes grow faster than their size`);
    for (const shape of slow.slice(0, 5)) console.log(`  ${JSON.stringify(shape)}`);
  }
}
