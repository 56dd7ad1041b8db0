-- Each kind of plan node, in SQL that every version of Spark takes. VersionSuite runs it in each mode.
CREATE TABLE visits USING parquet PARTITIONED BY (day) AS
SELECT id, id % 50 AS shop, cast(id / 7 AS decimal(12,2)) AS amount, concat('v', id % 13) AS note,
  timestamp_seconds(id * 1000) AS moment, array(id, id + 1) AS pair, int(id % 3) AS day
FROM range(0, 3000, 1, 2);
CREATE TABLE places USING parquet AS SELECT id AS shop, concat('town ', id % 7) AS town FROM range(0, 40, 1, 1);

SELECT id, upper(note), hour(moment) FROM visits WHERE day = 1 AND amount < 5;
SELECT note, count(*), sum(amount), avg(id), max(moment), count(DISTINCT shop) FROM visits GROUP BY note;
SELECT /*+ BROADCAST(places) */ town, sum(amount) FROM visits JOIN places USING (shop) GROUP BY town;
SELECT /*+ MERGE(places) */ town, count(*) FROM visits LEFT JOIN places USING (shop) GROUP BY town;
SELECT id, note FROM visits WHERE shop = 3 ORDER BY note DESC, id;
SELECT id, amount FROM visits ORDER BY amount DESC LIMIT 3;
SELECT id, rank() OVER (PARTITION BY note ORDER BY amount) FROM visits WHERE shop = 4;
SELECT day, sum(member) FROM visits LATERAL VIEW explode(pair) AS member GROUP BY ROLLUP (day);
SELECT shop FROM visits UNION SELECT shop + 30 FROM places;
SELECT count(*) FROM visits WHERE amount > (SELECT avg(amount) FROM visits);
SELECT count(*) FROM visits WHERE day IN (SELECT int(shop) FROM places WHERE town = 'town 1');
