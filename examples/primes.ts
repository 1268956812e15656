// Counts the primes below a limit with the sieve of Eratosthenes.
function primesBelow(limit: number): number[] {
  const isComposite = new Uint8Array(limit);
  const primes: number[] = [];
  for (let n = 2; n < limit; n++) {
    if (isComposite[n]) continue;
    primes.push(n);
    for (let multiple = 2 * n; multiple < limit; multiple += n) isComposite[multiple] = 1;
  }
  return primes;
}

const primes = primesBelow(1_000_000);
console.log(`${primes.length} primes below a million; the largest is ${primes.at(-1)}`);
