// Joins two files in Polars. Prints the query's seconds, and the kibibytes held before it.
const pl = require("nodejs-polars");

const [leftFile, rightFile, outFile, keyList, mode, setting] = process.argv.slice(2);
const keys = keyList.split(",");
const codec = { compression: setting.split(",")[0] };
const { scan, sink, write } = {
  csv: {
    scan: (file) => pl.scanCSV(file, setting.includes("text") ? { inferSchemaLength: 0 } : {}),
    sink: (rows) => rows.sinkCSV(outFile, { maintainOrder: false }),
    write: (rows) => rows.writeCSV(outFile),
  },
  parquet: {
    scan: (file) => pl.scanParquet(file),
    sink: (rows) => rows.sinkParquet(outFile, { ...codec, maintainOrder: false }),
    write: (rows) => rows.writeParquet(outFile, codec),
  },
  jsonl: {
    scan: (file) => pl.scanJson(file),
    sink: (rows) => rows.sinkNdJson(outFile, { maintainOrder: false }),
  },
}[outFile.split(".").pop()];

// Two hash joins, the second without the pairs of the first.
function joinOnEither(left, right) {
  const [first, second] = keys;
  const byFirst = left.join(right, { on: first, coalesce: false, suffix: "_right" });
  const bySecond = left
    .join(right, { on: second, coalesce: false, suffix: "_right" })
    .filter(pl.col(first).neq(pl.col(`${first}_right`)));
  return pl.concat([byFirst, bySecond]);
}

function main() {
  const idle = process.memoryUsage().rss / 1024;
  const start = performance.now();
  const [left, right] = [scan(leftFile), scan(rightFile)];
  const joined = mode === "any" ? joinOnEither(left, right) : left.join(right, { on: keys, how: mode, coalesce: true });
  if (setting.includes("sink")) {
    sink(joined).collectSync({ engine: "streaming" });
  } else {
    write(joined.collectSync());
  }
  console.log(`${(performance.now() - start) / 1000} ${idle}`);
}

main();
