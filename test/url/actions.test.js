import { expect, test } from 'vitest';
import { isActionLink } from '../../src/url/actions.ts';

test.each([
  '/logout',
  '/de/account/sign-out/',
  '/my-account/customer-logout/?_wpnonce=1',
  '/logout.php',
  '/wp-login.php?action=logout&_wpnonce=1',
  '/index.php?title=Special:UserLogout&returnto=Main',
  '/index.php?route=account/logout',
  '/shop/?orderby=price&add-to-cart=12',
  '/?add_to_wishlist=12',
  '/cart/add?id=12',
  '/checkout/cart/add/product/12/',
  '/cart/?remove_item=abc',
])('%s acts', (path) => expect(isActionLink(path)).toBe(true));

test.each([
  '/docs/logout',
  '/blog/add-to-cart-buttons',
  '/cart',
  '/cart/addresses',
  '/search?q=logout',
  '/sign-out-sheet-template',
  '/index.php?action=view',
  '/api/cart/add',
])('%s does not', (path) => expect(isActionLink(path)).toBe(false));
