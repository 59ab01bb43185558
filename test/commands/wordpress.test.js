import { expect, test } from 'vitest';
import { prose } from '../support/prose.js';
import { HAS_WORDPRESS, startWordpress } from '../support/wordpress.js';
import { createWorkspace } from '../support/workspace.js';

const POSTS = ['ash', 'birch', 'cedar', 'elm', 'fir', 'oak'];
const idOf = (name) => `get_page_by_path('${name}', OBJECT, 'post')->ID`;

test.skipIf(!HAS_WORDPRESS)(
  'on WordPress, posts get their true dates, and only an edit moves one',
  { timeout: 240_000 },
  async () => {
    const space = createWorkspace();
    const { origin, php, otherTheme } = await startWordpress(space.folder);
    const inserts = POSTS.map(
      (name, i) => `wp_insert_post(['post_title' => '${name}', 'post_content' => '<p>${prose(name)}</p>',
      'post_password' => '${name === 'elm' ? 'secret' : ''}', 'post_status' => 'publish', 'post_date' => '2022-0${i + 1}-15 08:00:00']);`,
    );
    php(
      `${inserts.join('\n')} $wpdb->update($wpdb->posts, ['post_modified_gmt' => '2023-03-03 09:00:00'], ['ID' => ${idOf('ash')}]);`,
    );

    async function night() {
      // Only the first theme links to the monthly archives, which are much of so small a site.
      const result = await space.crawl(origin, { concurrency: 2, unlisted: ['/20'] });
      const entries = space.entries();
      return { result, dates: POSTS.map((name) => entries.find(({ loc }) => loc === `${origin}/${name}/`)?.lastmod) };
    }
    const first = await night();
    expect(first.result.warnings).toEqual([]);
    expect(first.dates).toEqual([
      '2023-03-03T09:00:00Z',
      ...[2, 3, 4, 5, 6].map((month) => `2022-0${month}-15T08:00:00Z`),
    ]);

    php(`wp_insert_comment(['comment_post_ID' => ${idOf('birch')}, 'comment_content' => '${prose('comment')}']);
    wp_update_post(['ID' => ${idOf('cedar')}, 'post_content' => '<p>${prose('rewritten')}</p>']);
    wp_trash_post(${idOf('oak')});`);
    const second = await night();
    expect(Date.now() - Date.parse(second.dates[2])).toBeLessThan(240_000);
    expect(second.dates).toEqual(first.dates.with(2, second.dates[2]).with(5, undefined));
    expect(second.result.changes.removed).toContainEqual(
      expect.objectContaining({ url: `${origin}/oak/`, reason: 'not-found' }),
    );

    php(`switch_theme('${otherTheme}');`);
    expect((await night()).dates).toEqual(second.dates);
  },
);
