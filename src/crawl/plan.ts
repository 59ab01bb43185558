// How a site is to be crawled.
import type { Visitor } from '../model/page.ts';
import type { Reporter } from '../model/result.ts';
import type { FilterPatterns } from '../url/filters.ts';
import type { SiteAddress } from '../url/site.ts';
import type { Connection, RequestPlan } from './connection.ts';
import type { Reading } from './reading.ts';
import type { RobotsFile } from './robots-file.ts';
import type { VisitSetup } from './visit.ts';

export interface Scope extends FilterPatterns {
  maxDepth: number;
  maxPages: number;
  fromSitemap: boolean;
  followNofollow: boolean;
  ignoreRobots: boolean;
}

export interface OpenVisitor {
  visit: Visitor;
  close(): Promise<void>;
}

export interface CrawlPlan {
  seed: URL;
  address: Omit<SiteAddress, 'origin'>;
  reading: Omit<Reading, 'site'>;
  scope: Scope;
  requests: RequestPlan;
  /** Gives the function that makes visits, here or elsewhere, and one that ends it. */
  openVisitor(setup: VisitSetup, connection: Connection, reporter: Reporter): Promise<OpenVisitor>;
}

export const setupOf = (reading: Reading, { ignoreRobots }: Scope, { bytes }: RobotsFile): VisitSetup => ({
  reading,
  robots: reading.render && !ignoreRobots ? bytes.toString('base64') : undefined,
});
