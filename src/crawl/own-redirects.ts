// A redirect that only adds a tracking or session parameter leads to the URL's own answer, so a visit follows it.
import type { FailurePage, PageUrl, SkippedPage } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Reply } from '../model/reply.ts';
import { cookiesOf, isRedirect, locationOf } from '../page/replies.ts';
import { describeRule, type Robots } from '../robots/rules.ts';
import { rawPathOf } from '../url/normalise.ts';
import type { Site } from '../url/site.ts';

/** A site that adds a new session id at each step would otherwise be followed for ever. */
const MAX_HOPS = 3;

export interface RedirectTools {
  site: Site;
  robots(): Robots;
  /** Gets one more address at the site's pace, with these `name=value` pairs as its cookies. */
  get(address: string, cookies: string[]): Promise<Reply | FailurePage>;
}

export interface Followed {
  answer: Reply | FailurePage | SkippedPage;
  /** The cookies that the redirects on the way have set. */
  cookies: string[];
}

/** Where `reply` redirects to, if that is `url` again once it is normalised. */
function ownAddressIn(reply: Reply, address: string, url: PageUrl, site: Site): string | undefined {
  const location = isRedirect(reply.status) ? locationOf(reply, address) : undefined;
  if (location?.origin !== site.origin || site.own(location) !== url) return undefined;
  return site.origin + rawPathOf(location);
}

/** Stops at a redirect to an address that was asked already, which is a real loop or a test for cookies. */
export async function followOwnRedirects(url: PageUrl, first: Reply, tools: RedirectTools): Promise<Followed> {
  const asked: string[] = [url];
  const cookies: string[] = [];
  let answer: Followed['answer'] = first;
  while (answer.kind === 'reply' && asked.length <= MAX_HOPS) {
    const next = ownAddressIn(answer, asked.at(-1) ?? url, url, tools.site);
    if (next === undefined || asked.includes(next)) break;
    const decision = tools.robots().decide(next, ROBOTS_TOKEN);
    if (!decision.allowed) {
      const evidence = `redirects to itself with a parameter, and that is disallowed by ${describeRule(decision)}`;
      return { answer: { kind: 'skipped', cause: 'robots', evidence }, cookies };
    }
    asked.push(next);
    cookies.push(...cookiesOf(answer));
    answer = await tools.get(next, cookies);
  }
  return { answer, cookies };
}
