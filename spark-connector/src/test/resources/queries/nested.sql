CREATE TABLE readings USING parquet AS
SELECT
  CAST(id AS INT) AS id,
  IF(id % 13 = 0, NULL, transform(sequence(0, CAST(id % 9 AS INT)), i -> IF((id + i) % 11 = 0, NULL, CAST((id * i) % 7 AS INT)))) AS numbers,
  transform(sequence(0, CAST(id % 4 AS INT)), i -> concat('w', (id + i * i) % 3)) AS words,
  IF(id % 2 = 0, map('a', id % 3, 'b', 1), map('b', 1, 'a', id % 3)) AS tags,
  named_struct('kind', IF(id % 5 = 0, NULL, id % 3), 'name', IF(id % 7 = 0, NULL, string(id % 2))) AS label
FROM range(0, 6000, 1, 1);

-- The elements of a batch are more than a batch, and those of words come with a dictionary.
SELECT id, array_distinct(words), sort_array(words, false), array_remove(words, 'w1'), array_except(words, array('w0')),
  array_insert(words, 6, 'x'), arrays_zip(words, numbers), array_max(words), array_contains(words, 'w2'),
  aggregate(words, '', (text, word) -> concat(word, text)), cast(numbers AS string), cast(label AS string)
FROM readings;
SELECT size(array_union(sequence(0, id), sequence(id, 2 * id))), aggregate(sequence(1, id), 0L, (sum, x) -> sum + x),
  array_sort(transform(sequence(0, id), x -> (x * 7919) % 1000))[id - 1]
FROM range(50000, 50002) AS big(id);

SELECT numbers, id FROM readings ORDER BY numbers, id LIMIT 700;
-- stays in stages mode: ranges of nested values
SELECT DISTINCT label FROM readings ORDER BY label DESC;
SELECT id % 4, min(numbers), max(numbers), min(label), max_by(numbers, numbers) FROM readings GROUP BY 1;
SELECT id, count(*) OVER (ORDER BY label), min(numbers) OVER (PARTITION BY id % 3) FROM readings WHERE id < 200;
-- stays in stages mode: the hash of a map
SELECT tags['a'], count(*) FROM readings GROUP BY tags;
SELECT id % 5, sort_array(collect_list(id / 7)), array_sort(collect_set(label)) FROM readings GROUP BY 1;
SELECT word, count(*), sum(position) FROM readings LATERAL VIEW posexplode(words) AS position, word GROUP BY word;

-- Elements keep their order through a generator. Spark itself keeps it only for fewer than 128 groups.
SELECT id, collect_list(word) FROM (SELECT id, explode(words) AS word FROM readings WHERE id % 61 = 0) GROUP BY id;

-- The engine drops the fields that are not read from the values of a map.
SELECT labels[id % 3].name FROM (SELECT id, map(0, label, 1, label) AS labels FROM readings ORDER BY id LIMIT 50);
CREATE TABLE catalogs USING parquet AS SELECT id, map(0, label) AS labels, array(label, NULL) AS history FROM readings;
SELECT labels[id % 2].name, history.kind, try_element_at(history, -2).name FROM catalogs;
