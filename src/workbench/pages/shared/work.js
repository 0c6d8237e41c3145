// The one guard for work that exists nowhere else. Whatever would end such work asks here first.

/**
 * @typedef {object} Work
 * @property {boolean} atRisk Whether ending it now would lose something.
 * @property {string} revision It changes whenever there is something new to lose.
 * @property {() => Promise<boolean>} mayDiscard Asks if need be, and says whether to go on.
 * @property {() => Promise<void>} [recheck] Looks whether its other copy is still there.
 */

/** In milliseconds. A reload cannot wait for the server, so the answer must be at hand. */
const RECHECK_EVERY = 2000;

/** @type {Set<Work>} */
const guarded = new Set();

addEventListener("beforeunload", (event) => {
  if ([...guarded].some((work) => work.atRisk)) event.preventDefault();
});
addEventListener("focus", recheck);
setTimeout(keepRechecking, RECHECK_EVERY);

async function keepRechecking() {
  await recheck();
  setTimeout(keepRechecking, RECHECK_EVERY);
}

/** Finds out whether another program has put any work at risk. */
export async function recheck() {
  for (const work of guarded) await work.recheck?.();
}

/** Guards `work` against a reload, a closed tab and Exit. @param {Work} work */
export function guard(work) {
  guarded.add(work);
}

/** Without an argument, it releases all. @param {Work[]} [works] */
export function release(works = [...guarded]) {
  for (const work of works) guarded.delete(work);
}

/** Asks about each in turn; by default, about all that is guarded. @param {Work[]} [works] */
export async function mayDiscard(works = [...guarded]) {
  for (const work of works) {
    if (!(await work.mayDiscard())) return false;
  }
  return true;
}

/**
 * Asks about `works`, and then gets what is to take their place. That takes time, so it asks again
 * about any that have changed meanwhile.
 * @template T
 * @param {Work[]} works @param {() => Promise<T | undefined>} get
 * @returns {Promise<T | undefined>} Nothing if the works are to stay.
 */
export async function replacement(works, get) {
  if (!(await mayDiscard(works))) return undefined;
  const revisions = works.map((work) => work.revision);
  const got = await get();
  if (got === undefined) return undefined;
  const changed = works.filter((work, index) => work.revision !== revisions[index]);
  return (await mayDiscard(changed)) ? got : undefined;
}
