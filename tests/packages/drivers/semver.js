import semver, { coerce, inc, satisfies, SemVer } from "semver";

const versions = ["1.2.3", "1.10.0", "2.0.0-rc.1", "2.0.0-beta.11", "2.0.0-beta.2", "0.0.9", "2.0.0+build.5", "v3.1.4"];
console.log(semver.sort([...versions]));
for (const range of ["^1.2", "~0.0.x", "1.2 - 2", ">=2.0.0-beta.3 <3 || 3.x", "*", "not a range"]) {
  console.log(range, semver.validRange(range), versions.filter((it) => satisfies(it, range)), semver.maxSatisfying(versions, range));
}
console.log(inc("1.2.3", "prerelease", "alpha"), coerce("version 42.6 final").version, semver.diff("1.0.0", "1.1.0-0"));
console.log(semver.subset("^1.4", ">=1"), semver.intersects("<1", ">2"), new SemVer("1.2.3-a.4+b"));
try {
  new SemVer("01.2.3");
} catch (error) {
  console.log(`${error}`);
}
