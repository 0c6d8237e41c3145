// What happens around every action: its failure is shown, and it is not done twice.

/** Something that could not be done, in words that are fit to show. Any other error is a bug. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {string} [title] What was not done, if that is not plain.
   * @param {Record<string, () => unknown>} [remedies] What can be done instead, by its label.
   */
  constructor(message, title, remedies = {}) {
    super(message);
    this.title = title;
    this.remedies = remedies;
  }
}

/** @type {(failure?: Failure) => void} */
let display = () => {};
/** The failure on show, and the part of the page that met it. */
let shown = /** @type {{failure: Failure, owner?: object} | undefined} */ (undefined);

/** Sets the one way in which a failure is shown, or taken away. @param {typeof display} show */
export function onFailure(show) {
  display = show;
  addEventListener("error", ({ message }) => present(bug(message)));
  addEventListener("unhandledrejection", ({ reason }) =>
    present(reason instanceof Failure ? reason : bug(String(reason))),
  );
}

/** @param {string} message */
function bug(message) {
  return new Failure(`${message}. Please report it.`, "A bug in promet");
}

/** @param {Failure} failure @param {object} [owner] */
function present(failure, owner) {
  // What fails by itself must not push aside the way to rescue some work.
  const hasRemedy = (/** @type {Failure} */ { remedies }) => Object.keys(remedies).length > 0;
  if (shown && hasRemedy(shown.failure) && !hasRemedy(failure)) return;
  shown = { failure, owner };
  display(failure);
}

export function clearFailure() {
  shown = undefined;
  display();
}

/** Whether the error says only that nobody waits for the work any more. @param {unknown} error */
export function isCancellation(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * Runs what the user has asked for. Its failure takes the place of the last.
 * @param {() => unknown} action
 */
export function attempt(action) {
  clearFailure();
  return inBackground({}, action);
}

/**
 * Runs work that goes on by itself, and shows its failure until its owner next succeeds.
 * @template T
 * @param {object} owner @param {() => T} work
 * @returns {Promise<Awaited<T> | undefined>} Nothing if the work failed or was cancelled.
 */
export async function inBackground(owner, work) {
  try {
    const result = await work();
    if (shown?.owner === owner) clearFailure();
    return result;
  } catch (error) {
    if (error instanceof Failure) present(error, owner);
    else if (!isCancellation(error)) reportError(error);
    return undefined;
  }
}

/**
 * Gives the failure of `work` a title, and perhaps remedies.
 * @template T
 * @param {string} title @param {Promise<T>} work @param {Failure["remedies"]} [remedies]
 */
export async function titled(title, work, remedies) {
  try {
    return await work;
  } catch (error) {
    throw error instanceof Failure ? new Failure(error.message, title, remedies) : error;
  }
}

/** As `attempt`, but a call does nothing while another runs. @param {() => unknown} action */
export function oneAtATime(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    await attempt(action);
    busy = false;
  };
}

/** A queue. Each piece of work starts once those before it have ended, well or not. */
export function turns() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => T} work @returns {Promise<Awaited<T>>} */
  return async (work) => {
    const done = Promise.allSettled([last]).then(work);
    last = done;
    return await done;
  };
}

/**
 * Drops the second click of a double click on a button, and the repeats of a held Enter, unless the
 * button has `data-repeats`. It watches the whole window, since the first press often puts
 * something else under the pointer or the focus.
 */
export function dropDoublePresses() {
  /** @param {Event} event */
  const isPress = ({ target }) =>
    target instanceof Element && Boolean(target.closest("button:not([data-repeats])"));
  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  let firstWasPress = false;
  /** @param {MouseEvent} event */
  const dropSecond = (event) => {
    if (event.detail === 1) firstWasPress = isPress(event);
    else if (event.detail > 1 && (firstWasPress || isPress(event))) drop(event);
  };
  addEventListener("mousedown", dropSecond, true);
  addEventListener("click", dropSecond, true);
  addEventListener("dblclick", dropSecond, true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isPress(event) && drop(event),
    true,
  );
}
