// What the checks of the image, video and news extensions share.

import type { ProblemList } from '../../model/problem-list.ts';
import { childNamed, type XmlNode } from '../read/events.ts';

export const valueIn = (node: XmlNode, name: string): string => childNamed(node, name)?.text.trim() ?? '';

export function requireFields(node: XmlNode, prefix: string, names: string[], problems: ProblemList): void {
  for (const name of names) {
    if (valueIn(node, name)) continue;
    problems.error(
      `${prefix}-${name.replace('_', '-')}-missing`,
      node.line,
      `<${prefix}:${node.name}> has no <${prefix}:${name}>.`,
      `Add it with a value, or remove the <${prefix}:${prefix}>.`,
    );
  }
}

export function warnOfRetired(node: XmlNode, prefix: string, names: string[], problems: ProblemList): void {
  for (const { name, namespace, line } of node.children) {
    if (namespace !== node.namespace || !names.includes(name)) continue;
    problems.warn(
      `${prefix}-retired`,
      line,
      `Google no longer documents <${prefix}:${name}>.`,
      `You can remove these: ${names.join(', ')}.`,
    );
  }
}
