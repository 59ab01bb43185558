/** Names the skipped tests. With FAIL_ON_SKIP set, as in CI, a skip fails the run. */
export default class SkipReporter {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    for (const test of skipped) console.log(`Skipped, as a program that it needs is missing: ${test.fullName}`);
    if (skipped.length > 0 && process.env.FAIL_ON_SKIP) process.exitCode = 1;
  }
}
