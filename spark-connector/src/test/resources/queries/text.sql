CREATE TABLE events USING parquet AS
SELECT
  CAST(id AS INT) AS id,
  concat('https://host', id % 5, '.org/p/', id % 50, '?q=', id % 7, '&lang=é') AS url,
  CASE id % 9
    WHEN 0 THEN NULL
    WHEN 1 THEN '{"user":"cut'
    WHEN 2 THEN '{"user":null,"n":"many"}'
    ELSE concat('{"user":"u\\t', id % 11, '","n":', id, ',"tags":["a",', id % 3, '],"at":{"x":', id / 8, '}}')
  END AS body,
  element_at(array('user', 'n', NULL, 'at'), CAST(id % 4 + 1 AS INT)) AS name
FROM range(9000);

SELECT parse_url(url, 'HOST') AS host, count(DISTINCT parse_url(url, 'QUERY', 'q')), max(md5(url))
FROM events WHERE url RLIKE '/p/[1-3]\\d' GROUP BY host ORDER BY host;

-- A pattern that is not valid fails only on the rows that reach it.
SELECT id, IF(id < 0, regexp_extract(url, concat('(', name), 1), split_part(url, '/', -1)) FROM events ORDER BY id;
SELECT id, regexp_extract(url, concat('(', name), 1) FROM events ORDER BY id;

SELECT id, json_tuple(body, 'user', 'n', 'tags', 'missing', 'user', name) FROM events ORDER BY id;
SELECT id, a, b FROM events LATERAL VIEW OUTER json_tuple(body, 'at', 'n') AS a, b WHERE b > '5' ORDER BY id;
SELECT json_tuple(document, 'a', 'b')
FROM VALUES ('{"a":1,"a":null,"a":2.50,"b":["😀"]}'), ('{\'a\':\'x\'} y'), ('{"a":1,"b":'), ('[1]'), ('') AS documents(document);

-- Spark narrows the schema to the fields that are read.
SELECT id, from_json(body, 'user string, n int, tags array<string>, at struct<x: double>').at.x FROM events ORDER BY id;
SELECT id, to_json(from_json(body, 'user string, n int, tags array<string>, at struct<x: double>')) FROM events ORDER BY id;
SELECT to_json(struct(*)), get_json_object(body, '$.tags[1]'), json_object_keys(body) FROM events ORDER BY id;
