import { BlockList, isIP } from 'node:net';

const PRIVATE_RANGES = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 fc00::/7 fe80::/10 fec0::/10 ff00::/8`.split(/\s+/);

const LOCAL_HOST = /(?:^|\.)localhost$|^(?:127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0)$/;

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

let privateAddresses: BlockList | undefined;

function listPrivateRanges(): BlockList {
  const list = new BlockList();
  for (const range of PRIVATE_RANGES) {
    const [network = '', bits] = range.split('/');
    list.addSubnet(network, Number(bits), familyOf(network));
    // NAT64 gateways reach the same IPv4 ranges under this prefix.
    if (familyOf(network) === 'ipv4') list.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), 'ipv6');
  }
  return list;
}

/** True for a loopback, private, link-local or otherwise non-public IP address. */
export function isPrivateAddress(address: string): boolean {
  privateAddresses ??= listPrivateRanges();
  return privateAddresses.check(address, familyOf(address));
}

/** A URL's `hostname` as sockets and DNS take it: without the brackets of an IPv6 address. */
export const withoutBrackets = (hostname: string): string => hostname.replace(/^\[|\]$/g, '');

/** Whether a URL's `hostname` names this machine. */
export const isLocalHost = (hostname: string): boolean => LOCAL_HOST.test(hostname);

/** Whether a URL's `hostname` shows, without a DNS lookup, that the public cannot reach it. */
export function isPrivateHost(hostname: string): boolean {
  const address = withoutBrackets(hostname);
  return isIP(address) ? isPrivateAddress(address) : isLocalHost(hostname);
}

/** Whether a site at `siteAddresses` may send us to a host at `targetAddresses`. */
export function mayLeadTo(siteAddresses: readonly string[], targetAddresses: readonly string[]): boolean {
  const siteIsPrivate = siteAddresses.length > 0 && siteAddresses.every(isPrivateAddress);
  return siteIsPrivate || !targetAddresses.some(isPrivateAddress);
}
