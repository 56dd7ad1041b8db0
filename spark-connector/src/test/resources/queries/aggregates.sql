CREATE OR REPLACE TEMPORARY VIEW sales AS SELECT * FROM VALUES
  (1, 'north', 2020, 10.50, 0.0D), (2, 'north', 2021, 7.25, -0.0D), (3, 'south', 2020, NULL, double('NaN')),
  (4, NULL, 2021, 3.00, -0.0D), (5, 'south', 2021, 7.25, 1D), (6, 'north', NULL, 1.10, NULL)
  AS sales(id, region, year, amount, ratio);

SELECT count(*), count(DISTINCT region), sum(id), min(region), collect_list(id), stddev(id),
  approx_count_distinct(id), percentile(id, array(0.5)), percentile(id, 0.5, id), listagg(region), bitmap_or_agg(binary(region))
FROM sales WHERE id < 0;
SELECT 1 FROM (SELECT max(id) FROM sales WHERE id < 0);
SELECT count(*) FROM sales WHERE id < 0 GROUP BY 'all';

SELECT ratio, count(*) FROM sales WHERE id > 1 GROUP BY ratio;
SELECT array(ratio), count(*) FROM sales WHERE id > 1 GROUP BY 1;
SELECT struct(ratio), count(*) FROM sales WHERE id > 1 GROUP BY 1;
SELECT year + 1, sum(amount) / count(amount) + year FROM sales GROUP BY year;

SELECT region, count(DISTINCT year), sum(DISTINCT amount), avg(amount), max(ratio), first(id) FROM sales GROUP BY region;
SELECT region, year, grouping_id(), sum(amount), avg(amount), min(ratio) FROM sales GROUP BY CUBE (region, year);
SELECT listagg(DISTINCT region, '/') WITHIN GROUP (ORDER BY region DESC) FROM sales;
SELECT region, collect_list(id), first(amount), last(id), median(id) FROM (SELECT * FROM sales ORDER BY id DESC) GROUP BY region;
SELECT * FROM (SELECT region, year, amount FROM sales) PIVOT (sum(amount), count(amount) FOR year IN (2020, 2021, NULL));
SELECT * FROM (SELECT region, year, id FROM sales) PIVOT (sum(id) FOR (region, year) IN (('north', 2020), ('south', 2021)));

-- Inputs of many batches and morsels, whose order the workers do not keep.
SELECT id % 3, xxhash64(collect_list(id)), first(id), last(id), max_by(id, id % 7) FROM range(0, 300000, 1, 1) GROUP BY 1;
SELECT collect_set(id * 7919), collect_set(string(id)) FROM range(0, 100, 1, 1);
SELECT id % 4, approx_count_distinct(id div 4 % (id % 4 * 900 + 300)), approx_count_distinct(id, 0.2),
  approx_count_distinct(id, 0.02), approx_count_distinct(id, 0.01), approx_count_distinct(id, 0.005)
FROM range(200000) GROUP BY 1;
SELECT skewness(id * id), kurtosis(id * id), corr(id, id % 1000), percentile(id, 0.123, id % 5) FROM range(200000);

SELECT id FROM (SELECT id, rank() OVER (PARTITION BY region ORDER BY amount DESC) AS place FROM sales) WHERE place <= 2;
SELECT id, sum(amount) OVER (PARTITION BY region), first(id) OVER (PARTITION BY year ORDER BY id) FROM sales;

-- Ties keep the order of the input.
SELECT id, row_number() OVER (PARTITION BY id % 3 ORDER BY id % 5) FROM range(0, 20000, 1, 1);
SELECT id, collect_list(id) OVER (PARTITION BY id % 50), last(id) OVER (PARTITION BY id % 50) FROM range(0, 500, 1, 1);
