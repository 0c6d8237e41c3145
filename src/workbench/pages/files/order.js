// Putting clients in order.

/**
 * @typedef {import("../shared/api.js").Line} Line
 * @typedef {{column: number, descending: boolean}} Order
 */

const AGE = 3;
const collator = new Intl.Collator();

/** The name, the surname, the phone and the age. @param {Line} line */
export function valuesOf({ client = "" }) {
  return client.split("\t");
}

/** @param {Line} line @param {Order} order */
function keyOf(line, { column }) {
  return valuesOf(line)[column];
}

/** @param {Order} order @returns {(a: string, b: string) => number} */
function comparison({ column, descending }) {
  /** @type {(a: string, b: string) => number} */
  const compare = column === AGE ? (a, b) => Number(a) - Number(b) : collator.compare;
  return descending ? (a, b) => compare(b, a) : compare;
}

/** @param {Line[]} lines @param {Order} order */
export function sorted(lines, order) {
  const compare = comparison(order);
  const keyed = lines.map((line) => ({ key: keyOf(line, order), line }));
  // The order of the code units is cheap to find, and leaves the slow collator little to do.
  const sign = order.descending ? -1 : 1;
  keyed.sort((a, b) => sign * (a.key < b.key ? -1 : Number(a.key > b.key)));
  return keyed.sort((a, b) => compare(a.key, b.key)).map(({ line }) => line);
}

/**
 * Both are in order. Each of `coming` is placed by bisection, after its equals.
 * @param {Line[]} staying @param {Line[]} coming @param {Order} order
 */
export function merged(staying, coming, order) {
  const compare = comparison(order);
  const all = [];
  let taken = 0;
  for (const line of coming) {
    for (let end = staying.length; taken < end;) {
      const middle = (taken + end) >> 1;
      if (compare(keyOf(staying[middle], order), keyOf(line, order)) > 0) end = middle;
      else while (taken <= middle) all.push(staying[taken++]);
    }
    all.push(line);
  }
  return all.concat(staying.slice(taken));
}
