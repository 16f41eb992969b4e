const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  return logFactorials[n] ?? 0;
}

function logChoose(n: number, k: number): number {
  return k < 0 || k > n ? -Infinity : logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** A simple random sample, drawn without replacement, and how many of what was looked for it held. */
export interface Sample {
  readonly population: number;
  readonly size: number;
  readonly found: number;
}

function logChanceOf({ population, size, found }: Sample, total: number): number {
  return logChoose(total, found) + logChoose(population - total, size - found) - logChoose(population, size);
}

/** The chance of finding no more than the sample did, if the population held `total`. */
function chanceOfSoFew(sample: Sample, total: number): number {
  let chance = 0;
  for (let found = 0; found <= sample.found; found++) chance += Math.exp(logChanceOf({ ...sample, found }, total));
  return chance;
}

/** The first whole number from `low` to `high` for which `holds`, which must then hold for all above. Else `high + 1`. */
export function firstWhere(low: number, high: number, holds: (value: number) => boolean): number {
  while (low <= high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle - 1;
    else low = middle + 1;
  }
  return low;
}

/** The most that the whole population can hold, the sample included, with only this `risk` of being wrong. Exact. */
export function upperBound(sample: Sample, risk: number): number {
  const most = sample.population - sample.size + sample.found;
  return firstWhere(sample.found, most, (total) => chanceOfSoFew(sample, total) <= risk) - 1;
}
