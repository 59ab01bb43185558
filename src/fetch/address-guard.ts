import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { mayLeadTo, withoutBrackets } from '../url/address.ts';

async function addressesOf(hostname: string): Promise<string[]> {
  const found = await lookup(withoutBrackets(hostname), { all: true }).catch(() => []);
  return found.map(({ address }) => address);
}

export const PRIVATE_ADDRESS_REFUSAL = 'it is a private address, which a public site may not lead to';

/** Keeps a public site from steering requests into the network that sitetrawl runs in. */
export class AddressGuard {
  readonly #siteHostname: string;
  #siteAddresses: Promise<string[]> | undefined;

  constructor(siteOrigin: string) {
    this.#siteHostname = new URL(siteOrigin).hostname;
  }

  async allows(hostname: string): Promise<boolean> {
    return this.#allowsAddresses(await addressesOf(hostname));
  }

  /** Checks again while connecting, since a name may resolve differently the second time. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true })
      .then(async (found) => {
        if (await this.#allowsAddresses(found.map(({ address }) => address))) return found;
        throw Object.assign(new Error(PRIVATE_ADDRESS_REFUSAL), { code: 'SITETRAWL_PRIVATE_ADDRESS' });
      })
      .then(
        (found) => (options.all ? callback(null, found) : callback(null, found[0]?.address ?? '', found[0]?.family)),
        (error) => callback(error, ''),
      );
  };

  async #allowsAddresses(addresses: string[]): Promise<boolean> {
    this.#siteAddresses ??= addressesOf(this.#siteHostname);
    return mayLeadTo(await this.#siteAddresses, addresses);
  }
}
