CREATE TABLE baskets USING parquet AS SELECT * FROM VALUES
  (1, array(3, NULL, 1), map('a', 1, 'b', NULL), array(named_struct('n', 'x', 'v', 1.5D), NULL)),
  (2, array(), map(), array()),
  (3, NULL, NULL, NULL),
  (4, array(7), map('c', 3), array(named_struct('n', NULL, 'v', 2D)))
AS v(id, numbers, tags, items);

SELECT id, explode(numbers) FROM baskets;
SELECT id, explode_outer(tags) FROM baskets;
SELECT id, posexplode(tags) FROM baskets;
SELECT id, posexplode_outer(numbers) FROM baskets;
SELECT id, inline(items) FROM baskets;
SELECT id, inline_outer(items) FROM baskets;
SELECT count(*) FROM baskets LATERAL VIEW OUTER explode(numbers) AS number;
SELECT id, item.n, number FROM baskets
LATERAL VIEW explode(items) AS item LATERAL VIEW OUTER explode(numbers) AS number WHERE number IS NULL OR number > 1;
SELECT id, stack(3, id, 'a', NULL, 'b', size(numbers)) FROM baskets;
SELECT id % 3 FROM range(20) EXCEPT ALL SELECT id FROM baskets;
SELECT id % 3 FROM range(20) INTERSECT ALL SELECT id % 2 FROM baskets;

-- Spark merges these subqueries into one that gives a struct.
SELECT (SELECT min(id) FROM baskets), (SELECT max(id) FROM baskets);
