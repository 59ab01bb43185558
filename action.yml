name: sitetrawl
description: Write a site's sitemap with true dates, and stop a release that would take pages out of search.
branding:
  icon: map
  color: blue

inputs:
  site:
    description: The built folder, such as dist, or the URL of a live site.
    required: true
  public-url:
    description: Where the folder is published, such as https://example.com.
  out:
    description: The folder for the sitemap. The default is the built folder.
  dates-file:
    description: The file that keeps each page's date between jobs. Commit it after a release.
    default: sitemap-dates.txt
  baseline:
    description: The saved audit.json to compare with. The default is audit-baseline.json, if there is one.
  fail-on:
    description: error, warning or never. With a baseline, only new findings count.
    default: error
  ignore:
    description: Findings to accept, one RULE or RULE:PATTERN on each line.
  audit:
    description: false writes only the sitemap.
    default: "true"
  force:
    description: true writes the sitemap even if it shrinks sharply.
    default: "false"
  static-host:
    description: cloudflare, github or netlify, to follow that host's forms of URL.
  render:
    description: auto or always, to run pages in the runner's Chrome.
  state:
    description: The folder for the state, for a workflow that caches it.

outputs:
  report:
    description: The folder with audit.html, audit.json and the other reports.
    value: ${{ steps.run.outputs.report }}
  listed:
    description: How many URLs the sitemap has.
    value: ${{ steps.run.outputs.listed }}
  added:
    description: How many of them are new.
    value: ${{ steps.run.outputs.added }}
  changed:
    description: How many of them have changed.
    value: ${{ steps.run.outputs.changed }}
  removed:
    description: How many URLs have left it.
    value: ${{ steps.run.outputs.removed }}

runs:
  using: composite
  steps:
    - id: version
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install.sh" key >> "$GITHUB_OUTPUT"

    # Each version is built once. It is saved at once, since a job that the audit stops saves nothing at its end.
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/sitetrawl
        key: ${{ steps.version.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install.sh" install "$RUNNER_TEMP/sitetrawl"
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/sitetrawl
        key: ${{ steps.version.outputs.key }}

    - id: run
      shell: bash
      env:
        INPUT_SITE: ${{ inputs.site }}
        INPUT_PUBLIC_URL: ${{ inputs.public-url }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_DATES_FILE: ${{ inputs.dates-file }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_AUDIT: ${{ inputs.audit }}
        INPUT_FORCE: ${{ inputs.force }}
        INPUT_STATIC_HOST: ${{ inputs.static-host }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_STATE: ${{ inputs.state }}
      run: |
        echo "$RUNNER_TEMP/sitetrawl/bin" >> "$GITHUB_PATH"
        node "$RUNNER_TEMP/sitetrawl/node_modules/sitetrawl/dist/cli/action/main.js"
