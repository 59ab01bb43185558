// Reads the blocks of gzipped JSON that the file embeds.
import type { Rows } from './rows.ts';

const blocksOf = (name: keyof Rows): HTMLElement[] => [
  ...document.querySelectorAll<HTMLElement>(`script[data-rows="${name}"]`),
];

async function unpack<Row>(block: HTMLElement): Promise<Row[]> {
  const binary = atob(block.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return JSON.parse(await new Response(unzipped).text());
}

export async function allRows<Name extends keyof Rows>(name: Name): Promise<Rows[Name][]> {
  const blocks = await Promise.all(blocksOf(name).map((block) => unpack<Rows[Name]>(block)));
  return blocks.flat() as Rows[Name][];
}

/** Unpacks only the block that holds the row. */
export async function rowAt<Name extends keyof Rows>(name: Name, index: number): Promise<Rows[Name]> {
  const block = blocksOf(name).findLast(({ dataset }) => Number(dataset.first) <= index);
  const row = block && (await unpack<Rows[Name]>(block))[index - Number(block.dataset.first)];
  if (!row) throw new Error(`The report has no row ${index} of ${name}.`);
  return row;
}
