// A browser compiles a function when it first runs, which takes far longer than a small roll.

/** A new worker answers these until a reader asks something, so the commonest code is ready by then. */
export const PRACTICE_ROLLS = [
  "2d3+1 >= 4",
  "3d5kh2+1d7",
  "2d5ro<=1",
  "1d3!",
  "2d7kh1-2 >= 3",
  "7d5",
  "largest_set(3d3)",
  "sum(draw(2, {0: 3, 1..2: 2}))",
  "highest(pool(2d3, 1d5), 2)",
];
export const PRACTICE_PHRASE = "d20+1 with disadvantage vs DC 3";
