-- Enough rows, with keys of enough shapes, to take aggregation, joins and sorting down each of their paths.
COPY (
  SELECT
    n AS id,
    CASE WHEN n % 101 <> 0 THEN n * n % 5 END::INTEGER AS few,
    (n * 7919 % 50021 - 100)::INTEGER AS dense,
    n // 4 AS clustered,
    -- These three change their nature late in the file.
    CASE WHEN n < 250000 THEN n // 3 ELSE n * 31 % 90000 END AS clustered_at_first,
    CASE WHEN n < 250000 THEN n % 1000 ELSE (n - 275000) * 1000000007 END AS dense_at_first,
    'tag ' || CASE WHEN n < 250000 THEN n % 3 ELSE n END AS few_at_first,
    CASE WHEN n % 997 <> 0
      THEN (n * 7 % 280001 * 6364136223846793005::HUGEINT % 18446744073709551616 - 9223372036854775808)::BIGINT
    END AS sparse,
    CASE WHEN n % 499 <> 0 THEN 'https://example.org/straße/' || n * 7919 % 200003 END AS label,
    ['red', 'grün', NULL, '青', ''][1 + n * n % 11 % 5] AS color,
    CASE WHEN n % 23 <> 0 THEN ((n * 7717 % 100003 - 2000) * 0.01)::DECIMAL(15, 2) END AS amount,
    (n * 613 % 8009 - 4000) * 0.125::DOUBLE AS ratio
  FROM range(300000) AS numbers(n)
) TO '${data}/facts.parquet' (ROW_GROUP_SIZE 40960);

-- The first of those rows, for the aggregates that cost more.
COPY (FROM '${data}/facts.parquet' WHERE id < 12000) TO '${data}/samples.parquet' (ROW_GROUP_SIZE 2048);

-- Each row group has later days than the one before.
COPY (
  SELECT n AS id, CASE WHEN n % 17 <> 0 THEN DATE '1969-06-01' + (n * 37 % 400 + n // 100)::INTEGER END AS day
  FROM range(40000) AS numbers(n)
) TO '${data}/dated.parquet' (ROW_GROUP_SIZE 10240);
