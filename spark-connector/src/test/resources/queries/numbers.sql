CREATE TABLE amounts USING parquet AS
SELECT
  CAST(id AS INT) AS id,
  CAST(id % 7 AS INT) AS kind,
  IF(id % 11 = 0, NULL, CAST(id * 1.37 - 500 AS DECIMAL(7, 2))) AS price,
  CAST(id / 3 AS DECIMAL(38, 18)) AS share,
  IF(id % 5 = 0, 'n/a', CAST(id % 13 AS STRING)) AS code
FROM range(3000);

-- Spark sums and averages short decimals by their unscaled values.
SELECT kind, sum(price), avg(price), sum(price * (1 - share)), round(sum(share) / sum(price), 2)
FROM amounts GROUP BY kind ORDER BY kind;

-- An error is raised only for the rows that reach it.
SELECT id, IF(kind < 7, id, raise_error('No such kind')) FROM amounts ORDER BY id;
SELECT id, IF(kind < 6, id, raise_error('No such kind')) FROM amounts ORDER BY id;
SELECT count(*) FROM amounts WHERE assert_true(kind < 6) IS NULL;
SELECT id, raise_error('No row gets here') FROM amounts WHERE hash(id) = hash(id + 1);
SELECT id, 100 div kind FROM amounts WHERE kind <> 0 AND 100 div kind > 30 ORDER BY id;

-- The codes come from a dictionary, one entry of which is no number.
SELECT sum(CAST(code AS INT)) FROM amounts WHERE code <> 'n/a';
SELECT sum(CAST(code AS INT)) FROM amounts;
SELECT sum(try_cast(code AS INT)), sum(hash(code, kind, price)), max(xxhash64(code, share))
FROM amounts;
