// The GitHub Action's script: writes the sitemap, audits the site, and tells the job what came of both.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remarkMarkdown, sitemapMarkdown } from '../../commands/job-summary.ts';
import { SitetrawlError } from '../../model/errors.ts';
import { EXIT } from '../../model/exit-codes.ts';
import type { CrawlResult } from '../../model/result.ts';
import { crawlSummary } from '../summary.ts';
import { print } from '../terminal.ts';
import { type Steps, stepsOf } from './inputs.ts';

const COMMAND = fileURLToPath(new URL('../../bin/main.js', import.meta.url));
const { env } = process;

function append(variable: 'GITHUB_STEP_SUMMARY' | 'GITHUB_OUTPUT', text: string): void {
  const file = env[variable];
  if (file) appendFileSync(file, `${text}\n`);
}

const summarise = (markdown: string): void => append('GITHUB_STEP_SUMMARY', markdown);

function sitetrawl(args: string[]): { status: number; stdout: string; stderr: string } {
  const options = { encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  // The runner reads the two streams apart, and only one stream keeps its order with the commands around it.
  process.stdout.write(stderr);
  return { status: status ?? EXIT.failed, stdout, stderr };
}

function writeSitemap(args: string[]): number {
  const { status, stdout, stderr } = sitetrawl(args);
  const result: CrawlResult | undefined = stdout === '' ? undefined : JSON.parse(stdout);
  if (result?.site) {
    if (status === EXIT.done) print(crawlSummary({ ...result, declared: true }, {}));
    summarise(sitemapMarkdown(result));
    for (const count of ['listed', 'added', 'changed', 'removed'] as const)
      append('GITHUB_OUTPUT', `${count}=${result[count]}`);
  }
  if (status !== EXIT.done) summarise(remarkMarkdown(`The sitemap's step failed with status ${status}.`, stderr));
  return status;
}

function audit(args: string[], report: string, hasBaseline: boolean): number {
  const { status, stdout, stderr } = sitetrawl(args);
  process.stdout.write(stdout);
  const markdown = join(report, 'audit.md');
  if (!existsSync(markdown)) {
    summarise(remarkMarkdown(`The audit failed with status ${status}.`, stderr));
    return status;
  }
  append('GITHUB_OUTPUT', `report=${report}`);
  summarise(readFileSync(markdown, 'utf8'));
  if (status === EXIT.findings) summarise(remarkMarkdown('These findings stop the job.'));
  if (!hasBaseline)
    summarise(
      remarkMarkdown(
        "There is no baseline, so every finding counts and no lost page can be seen. Commit the report's audit.json as audit-baseline.json.",
      ),
    );
  return status;
}

function run(steps: Steps, report: string): number {
  const written = writeSitemap(steps.sitemap);
  // When the guard holds the sitemap back, the audit says which pages were lost, and why.
  if (!steps.audit || (written !== EXIT.done && written !== EXIT.heldBack)) return written;
  const audited = audit(steps.audit, report, steps.hasBaseline);
  return written || audited;
}

// The log quotes the site, whose text the runner must not take for workflow commands.
const token = randomUUID();
process.stdout.write(`::stop-commands::${token}\n`);
try {
  const report = mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), 'sitetrawl-report-'));
  process.exitCode = run(stepsOf(env, report), report);
} catch (error) {
  if (!(error instanceof SitetrawlError)) throw error;
  print([error.message]);
  summarise(remarkMarkdown('sitetrawl did not run.', error.message));
  process.exitCode = EXIT.usage;
} finally {
  process.stdout.write(`::${token}::\n`);
}
if (process.exitCode) process.stdout.write("::error title=sitetrawl::The job's summary says what went wrong.\n");
