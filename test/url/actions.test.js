import { expect, test } from 'vitest';
import { hazardOf, hideSecrets } from '../../src/url/actions.ts';

const HEX = '9f86d081884c7d659a2feaa0c55ad015';
const UUID = '3b241101-e2bb-4255-8caf-4136c566a962';
const MIXED = 'Zk3pQ9xLw2RtY7bNc4Vd';
const paths = (text) => text.trim().split(/\s+/);

test.each(
  paths(`
  /logout /de/account/sign-out/ /my-account/customer-logout/?_wpnonce=1 /logout.php /api/auth/signout
  /wp-login.php?action=logout&_wpnonce=1 /index.php?title=Special:UserLogout&returnto=Main /?logout
  /index.php?route=account/logout /index.php?route=checkout%2Fcart.add /shop/?orderby=price&add-to-cart=12
  /?add_to_wishlist=12 /cart/add?id=12 /checkout/cart/add/product/12/ /cart/?remove_item=abc

  /posts/5/delete /posts/2024/delete /posts/delete/5 /node/${UUID}/delete /posts/my-first-post/delete/ /delete-post/5
  /delete.php?id=5 /deleteComment.aspx?commentId=5 /account/delete /settings/delete-account /a/b/_delete/main/x.md
  /index.php?delete=5 /wp-admin/post.php?post=1&action=trash /index.php?task=article.delete /?do=delete_post&id=1
  /wp-admin/comment.php?action=approvecomment&c=1 /w/index.php?title=A&action=rollback /support/tickets/5/delete
  /admin/category/delete/5 /tags/5/delete /blog/my-first-post/delete /admin/docs/5/delete

  /newsletter/unsubscribe /unsubscribe.php?email=a@example.com /misc.php?action=clearcookies /ucp.php?mode=delete_cookies
  /misc.php?action=markread&fid=2 /forum/mark-all-read /questions/5/upvote /questions/5/vote/up /vote/up/5 /vote/5/down
  /vote?id=5&how=up /poll?id=5&vote=up /photo?like=5 /ratethread.php?tid=1&rating=5 /rate.php?t=1&stars=5&key=${HEX}
  /thanks.php?p=1&hash=${HEX} /topic.php?t=1&action=subscribe&key=${HEX}`),
)('%s acts', (path) => expect(hazardOf(path)).toEqual({ kind: 'action' }));

test.each(
  paths(`
  /x?id=1&_wpnonce=abc123 /x?my_post_key=${HEX} /x?csrf_token=${MIXED} /x?csrfmiddlewaretoken=${MIXED} /x?sesskey=Ab12Cd34Ef
  /x?form_key=${MIXED} /x?_xfToken=1,${HEX} /x?authenticity_token=${MIXED} /x?formhash=a1b2c3d4`),
)('%s carries a form key', (path) => expect(hazardOf(path)?.kind).toBe('form-key'));

test.each(
  paths(`
  /account/reset?token=abc123 /wp-login.php?action=rp&key=${MIXED}&login=ann /confirm-email?code=${UUID}
  /member.php?action=activate2&activation_key=${HEX} /password/reset/${HEX} /accounts/reset/MQ/c3x1ab-${HEX}/
  /user/reset/7/1700000000/${MIXED}/login /invite/${MIXED} /invoice?token=${HEX} /x?access_token=${MIXED}
  /users/password/edit?reset_password_token=${MIXED} /login?key=${HEX}`),
)('%s holds a secret', (path) => expect(hazardOf(path)?.kind).toBe('secret'));

test.each(
  paths(`
  /docs/logout /blog/add-to-cart-buttons /cart /cart/addresses /search?q=logout /sign-out-sheet-template
  /index.php?action=view /api/cart/add /index.php?route=account/returns.add /?action=help&hid=2

  /docs/delete-a-user /docs/3/delete /docs/users/delete /api/users/delete /en-US/docs/Web/API/Map/delete /sql/delete
  /sql/delete?version=16 /delete-account /delete-a-user/2 /remove-background/5 /tag/delete/2 /category/trash/3/
  /search?q=delete /list?deleted=1 /list?delete=0 /man?page=delete /help/unsubscribe /how-to-unsubscribe /trash
  /blog/why-people-vote /vote /vote/12 /votes/12 /2024/05/vote/ /2024/05/12/trash/ /2024/05/12/like/ /results?vote=2024 /?a=ana.del
  /hotels/5/rate /rate?id=5 /shop?rating=4 /users/5/likes /subscribe /thanks /authors?a=mark /like?page=2

  /p?sku=a1b2c3d4 /tree?commit=${HEX} /item/${UUID} /view?key=${HEX} /file?hash=${HEX}&path=a /p?code=${MIXED}
  /coin?token=ethereum /coin?token=0x${HEX}12345678 /list?pageToken=${MIXED} /list?next_token=${MIXED} /a?t=${HEX}
  /docs/csrf /search?q=csrf_token /?nonce=1 /account/reset /reset/how-to-reset-an-iphone-15-in-2024
  /verify/ssl-certificates-and-tls-1-3 /acme/reset/commit/${HEX} /login?next=/a`),
)('%s is a page', (path) => expect(hazardOf(path)).toBeUndefined());

test("a site's session token is no evidence, unless the URL also names an action", () => {
  const isSessionParam = (name) => name === 'token';
  expect(hazardOf(`/about?token=${HEX}`, isSessionParam)).toBeUndefined();
  expect(hazardOf(`/about?token=${HEX}&_wpnonce=abc123`, isSessionParam)?.kind).toBe('form-key');
  expect(hazardOf(`/posts/5/delete?token=${HEX}`, isSessionParam)?.kind).toBe('action');
});

test.each([
  [`See https://a.test/account/reset?u=7&token=${HEX}.`, 'See https://a.test/account/reset?u=7&token=***.'],
  [`(to https://a.test/password/reset/${HEX})`, '(to https://a.test/password/reset/***)'],
  [`https://a.test/view?key=${HEX}`, `https://a.test/view?key=${HEX}`],
])('hides only the secrets of %s', (text, hidden) => expect(hideSecrets(text)).toBe(hidden));
