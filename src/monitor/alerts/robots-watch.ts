// What alerts need of robots.txt, and how little of the site they must try against it.
import { createHash } from 'node:crypto';
import type { RobotsFile } from '../../fetch/robots-file.ts';
import { ENGINES } from '../../model/evidence.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import { parseRobots, type Robots } from '../../robots/rules.ts';
import type { RobotsCheck } from '../../store/fault-table.ts';
import { isSameHost, type Site } from '../../url/site.ts';

export interface RobotsWatch {
  /** Absent when the file could not be read. */
  rules?: Robots;
  digest?: string;
  check: RobotsCheck;
}

/** Google's own reading of a rule that names an index file only ever allows more. */
const NAMES_A_CRAWLER = new RegExp([...ENGINES, ROBOTS_TOKEN].join('|'), 'i');

/** `lastDigest` is that of the file against which the last accepted run tried its listed pages. */
export function watchRobots(file: RobotsFile, site: Site, ignoresRobots: boolean, lastDigest?: string): RobotsWatch {
  // A staging copy is closed to crawlers on purpose, and its robots.txt is not the one that engines read.
  const isCopy = !isSameHost(new URL(site.origin), new URL(site.publicBase));
  if (ignoresRobots && isCopy) return { rules: parseRobots('', file.url), check: 'none' };
  if (file.error) return { check: 'none' };

  const digest = createHash('sha1').update(file.bytes).digest('base64url');
  // A file that names none of them gives the engines the rules that each listed page has passed already.
  const mayDiffer = ignoresRobots || NAMES_A_CRAWLER.test(file.bytes.toString('latin1'));
  if (!mayDiffer) return { rules: file.rules, digest, check: 'none' };
  return { rules: file.rules, digest, check: digest === lastDigest ? 'added' : 'all' };
}
