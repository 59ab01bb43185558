/** A seeded source of numbers between 0 and 1. */
export function seededRandom() {
  let seed = 1;
  return () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
}
