import { BehaviorSubject, catchError, combineLatest, concatMap, debounceTime, delay, filter, from, groupBy } from "rxjs";
import { lastValueFrom, map, mergeMap, of, range, reduce, retry, scan, toArray, VirtualTimeScheduler } from "rxjs";

range(1, 30)
  .pipe(filter((n) => n % 2), groupBy((n) => n % 3), mergeMap((group) => group.pipe(reduce((sum, n) => sum + n))), toArray())
  .subscribe(console.log);
const [price, count] = [new BehaviorSubject(5), new BehaviorSubject(1)];
const subscription = combineLatest({ price, count }).subscribe((it) => console.log(it));
count.next(3);
subscription.unsubscribe();
price.next(9);
const clock = new VirtualTimeScheduler();
of(10, 5, 50, 5, 80).pipe(concatMap((ms) => of(ms).pipe(delay(ms, clock))), debounceTime(20, clock)).subscribe((ms) => console.log(clock.now(), ms));
clock.flush();
let attempts = 0;
const fail = () => {
  throw new RangeError(`attempt ${++attempts}`);
};
of(1).pipe(map(fail), retry(2), catchError((error) => of(error.message))).subscribe(console.log);
async function* letters() {
  yield* "abc";
}
console.log(await lastValueFrom(from(letters()).pipe(scan((text, letter) => letter + text))));
await lastValueFrom(of()).catch((error) => console.log(error.name, error.message, error instanceof Error));
