// Splits each file into releases with changelog-parser.
const parse = require("changelog-parser");

(async () => {
  let releases = 0;
  for (const name of process.argv.slice(2)) releases += (await parse(name)).versions.length;
  console.log(releases, "releases");
})();
