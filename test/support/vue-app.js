// A client-rendered shop on Vue and its router, as routes for a scripted site.
import { readFileSync } from 'node:fs';
import { html } from './site.js';

const script = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });
const json = (value) => ({ headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) });
const library = (path) => script(readFileSync(new URL(`../../node_modules/${path}`, import.meta.url)));

const APP = `
const load = (path) => fetch(path).then((reply) => reply.json());
const router = VueRouter.createRouter({
  history: VueRouter.createWebHistory(),
  routes: [
    { path: '/', component: { template: '<h1>Hats</h1><router-link to="/store">Our old store</router-link>' } },
    { path: '/store', redirect: '/products' },
    { path: '/products', component: {
      data: () => ({ names: [] }),
      async created() { this.names = await load('/api/products'); },
      template: '<h1>Products</h1><router-link v-for="name in names" :to="\\'/products/\\' + name">{{ name }}</router-link>',
    } },
    { path: '/products/:name', component: { template: '<h1>The {{ $route.params.name }}</h1>' } },
    { path: '/about', component: () => import('/assets/about.js') },
    { path: '/about/team', component: { template: '<h1>Team</h1>' } },
    { path: '/account', component: { template: '<h1>Account</h1>' }, beforeEnter: () => '/login' },
    { path: '/login', component: { template: '<h1>Log in</h1>' } },
    { path: '/:rest(.*)', component: {
      mounted: () => document.head.insertAdjacentHTML('beforeend', '<meta name="robots" content="noindex">'),
      template: '<h1>Not found</h1>',
    } },
  ],
});
const nav = ['/about', '/account', '/no-such-page'].map((to) => '<router-link to="' + to + '">Go</router-link>');
Vue.createApp({ template: '<nav>' + nav.join('') + '</nav><main><router-view /></main>' }).use(router).mount('#app');`;

/** The routes that belong in its sitemap. */
export const VUE_PATHS = ['/', '/about', '/about/team', '/login', '/products', '/products/b%C3%A9ret', '/products/cap'];

export const vueApp = () => ({
  '/assets/vue.js': library('vue/dist/vue.global.prod.js'),
  '/assets/router.js': library('vue-router/dist/vue-router.global.prod.js'),
  '/assets/app.js': script(APP),
  '/assets/about.js': script(
    `export default { template: '<h1>About</h1><router-link to="/about/team">Team</router-link>' };`,
  ),
  '/api/products': json(['cap', 'béret']),
  '*': html(
    '<div id="app"></div>',
    '<script src="/assets/vue.js"></script><script src="/assets/router.js"></script><script type="module" src="/assets/app.js"></script>',
  ),
});
