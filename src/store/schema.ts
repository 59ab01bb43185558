// The state's format. A released step is never edited: a change is a new step at the end.

/** Step N takes a file from format N to format N + 1. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  -- Every URL that the other tables mention, as its path and query.
  CREATE TABLE urls (id INTEGER PRIMARY KEY, path TEXT NOT NULL);

  -- The last trustworthy answer for each page, as of the last accepted run.
  CREATE TABLE pages (id INTEGER PRIMARY KEY, page TEXT NOT NULL, body_hash TEXT, reading TEXT NOT NULL, links BLOB NOT NULL);

  -- The run in progress. A row with "reuses" takes its links from "pages", and after a 304 its facts too.
  CREATE TABLE visits (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, reuses INTEGER NOT NULL, page TEXT, body_hash TEXT, links BLOB
  );

  -- The verdicts of the last accepted run. A listed URL has no reason.
  CREATE TABLE history (
    id INTEGER PRIMARY KEY, reason TEXT, evidence TEXT, depth INTEGER, parent INTEGER, inbound INTEGER NOT NULL,
    content TEXT, missed_runs INTEGER NOT NULL
  );

  -- In an audit's file: the findings that the next audit compares with.
  CREATE TABLE last_findings (rule TEXT, url TEXT, severity TEXT, evidence TEXT, PRIMARY KEY (rule, url)) WITHOUT ROWID;
  `,
];

/** What a run can work out again from the tables above, and so need not outlive it. */
export const WORKING_TABLES = `
  CREATE TEMP TABLE frontier (depth INTEGER NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (depth, id)) WITHOUT ROWID;

  -- The entries of the sitemap that is being replaced.
  CREATE TEMP TABLE published (id INTEGER PRIMARY KEY, lastmod TEXT);

  CREATE TEMP TABLE verdicts (
    id INTEGER PRIMARY KEY, reason TEXT, evidence TEXT, depth INTEGER, parent INTEGER, inbound INTEGER NOT NULL,
    content TEXT, missed_runs INTEGER NOT NULL, change TEXT, lastmod TEXT
  );

  CREATE TEMP VIEW today AS
    SELECT v.id, v.kind, coalesce(v.page, p.page) AS page, coalesce(v.body_hash, p.body_hash) AS body_hash,
      coalesce(v.links, p.links) AS links
    FROM visits v LEFT JOIN pages p ON p.id = v.id AND v.reuses;
`;

/** The steps of the file that records uploads, submissions and Google's answers. */
export const PUBLISH_MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  -- Each URL as IndexNow last heard of it.
  CREATE TABLE announced (url TEXT PRIMARY KEY, lastmod TEXT, changed_ms INTEGER NOT NULL) WITHOUT ROWID;

  CREATE TABLE inspections (url TEXT PRIMARY KEY, at_ms INTEGER NOT NULL, result TEXT NOT NULL) WITHOUT ROWID;
  `,
];
