// Crawls a site with one peer, at 16 connections where that can be set, and prints how many pages it found.
const [name, url] = process.argv.slice(2);

const PEERS = {
  async 'spider-rs'() {
    const website = new (require('@spider-rs/spider-rs').Website)(url).build();
    await website.crawl();
    return website.getLinks().length;
  },

  async Crawlee() {
    const { CheerioCrawler, Configuration, log, LogLevel } = require('@crawlee/cheerio');
    log.setLevel(LogLevel.OFF);
    const options = {
      minConcurrency: 16,
      maxConcurrency: 16,
      maxRequestRetries: 0,
      requestHandler: ({ enqueueLinks }) => enqueueLinks(),
    };
    return (await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run([url]))
      .requestsFinished;
  },

  'sitemap-generator'() {
    const generator = require('sitemap-generator')(url, { filepath: 'sitemap.xml', maxConcurrency: 16, interval: 1 });
    let count = 0;
    generator.on('add', () => count++);
    generator.start();
    return new Promise((resolve) => generator.on('done', () => resolve(count)));
  },
};

PEERS[name]().then((count) => {
  console.log(count);
  process.exit(0);
});
