CREATE TEMP VIEW l AS SELECT * FROM VALUES (1, 7, 'a'), (2, 8, NULL), (3, NULL, 'c'), (4, 7, 'd'), (5, 9, 'a') AS v(id, k, s);
CREATE TEMP VIEW r AS SELECT * FROM VALUES (11, 7, 'a'), (12, 8, 'x'), (13, 7, NULL), (14, NULL, 'c'), (15, 6, 'a') AS v(id, k, s);

SELECT 1 AS a, 'x' AS a, NULL;
SELECT id FROM range(5);
SELECT count(*), min(id), max(id) FROM range(10, -7, -3);
SELECT count(*) FROM range(5, 5);
SELECT id FROM range(9223372036854775800, 9223372036854775807, 3);
SELECT id FROM range(-9223372036854775808, -5, 2305843009213693951);
-- stays: wider than a bigint
SELECT id FROM range(-9223372036854775808, 9223372036854775807, 9223372036854775807);
SELECT s FROM l WHERE k = 7;
SELECT * FROM l ORDER BY k DESC NULLS FIRST, s NULLS LAST, id;
SELECT * FROM l ORDER BY id DESC LIMIT 2;
SELECT * FROM (SELECT * FROM l ORDER BY id LIMIT 3) OFFSET 1;
SELECT * FROM l ORDER BY id OFFSET 3;
SELECT * FROM l LIMIT 2;
SELECT k FROM l UNION ALL SELECT k FROM r;
SELECT k, s FROM l UNION SELECT k, s FROM r;
SELECT k FROM l INTERSECT SELECT k FROM r;
SELECT k, s FROM l EXCEPT SELECT k, s FROM r;
SELECT k, s, count(*) FROM l GROUP BY CUBE (k, s);
SELECT count(DISTINCT k), count(DISTINCT s), max(id) FROM l;

SELECT * FROM l JOIN r ON l.k = r.k;
SELECT * FROM l JOIN r ON l.k <=> r.k AND l.s <> r.s;
SELECT * FROM l CROSS JOIN r;
SELECT * FROM l LEFT JOIN r ON l.k = r.k AND l.s = 'a';
SELECT * FROM l RIGHT JOIN r ON l.k < r.k;
SELECT * FROM l FULL JOIN r ON l.k = r.k AND l.s = r.s;
-- stays in stages mode: keeps the rows of its broadcast side
SELECT * FROM l FULL JOIN r;
SELECT * FROM l LEFT SEMI JOIN r ON l.k = r.k;
SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k;

SELECT id FROM l WHERE k NOT IN (SELECT k FROM r);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE k > 6);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE k > 60);
SELECT id FROM l WHERE (k, s) NOT IN (SELECT k, s FROM r);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE r.s = l.s);
SELECT id FROM l WHERE id = 2 OR k IN (SELECT k FROM r WHERE s = 'a');
SELECT id FROM l WHERE id = 2 OR k NOT IN (SELECT k FROM r WHERE s = 'a');
SELECT id, EXISTS (SELECT 1 FROM r WHERE r.k > l.k) FROM l;
SELECT id, (SELECT max(k) FROM r), (SELECT min(s) FROM r), (SELECT id FROM r WHERE k = 100) FROM l;
SELECT id, (SELECT count(*) FROM r WHERE r.k = l.k) FROM l;
SELECT id, (SELECT id FROM r WHERE r.s = l.s AND r.k > 6) FROM l;
SELECT id, (SELECT id FROM r WHERE r.k = l.k) FROM l;
SELECT id FROM l WHERE k > (SELECT k FROM r);
SELECT k, count(*) FROM l GROUP BY k HAVING count(*) > (SELECT count(*) FROM r WHERE k = 8);
SELECT max(k) = (SELECT max(k) FROM r), max((SELECT min(k) FROM r)) FROM l;
SELECT * FROM l JOIN r ON l.k = r.k AND (l.id > (SELECT min(id) FROM l) OR r.s = 'x');
SELECT * FROM (SELECT *, rank() OVER (PARTITION BY s ORDER BY k) AS place FROM l) WHERE place = 1;
SELECT id FROM l WHERE id IN (SELECT count(*) OVER () FROM r WHERE r.k = l.k - 1);
SELECT id, place FROM l, LATERAL (SELECT rank() OVER (PARTITION BY r.s ORDER BY r.id) AS place FROM r WHERE r.k < l.k);

-- stays in single mode: Spark keeps the partitions
SELECT /*+ REPARTITION(3) */ k FROM l;
SELECT k, count(*) FROM (SELECT /*+ REPARTITION(3) */ k FROM l) GROUP BY k;
-- stays in stages mode: Coalesce
SELECT /*+ COALESCE(1) */ k, count(*) FROM l GROUP BY k;
-- stays: The function ExpressionImplUtils.getSentences
SELECT k, max(size(sentences(s))) FROM l GROUP BY k;
