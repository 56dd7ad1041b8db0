-- Each operator alone, on the kinds of key that it treats differently.

-- Scans and results

-- count:
SELECT count(*) FROM facts;

-- sums:
SELECT sum(bytes_sent), sum(latency_ms), sum(price), sum(duration_ms) FROM facts;

-- selective-filter:
SELECT sum(bytes_sent) FROM facts WHERE region_id = 4321;

-- wide-result:
SELECT event_id, event_time, device, url, price, latency_ms FROM facts WHERE status = 404;

-- limit:
SELECT event_id, url FROM facts WHERE status = 503 LIMIT 100;

-- Grouping

-- few-groups:
SELECT device, event_type, sum(bytes_sent), count(*) FROM facts GROUP BY 1, 2;

-- dense-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY bytes_sent) AS grouped;

-- sparse-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY user_id) AS grouped;

-- unique-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY event_id) AS grouped;

-- text-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY host) AS grouped;

-- long-text-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY url) AS grouped;

-- mixed-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY country, device, due, status) AS grouped;

-- list-groups:
SELECT max(hits) FROM (SELECT count(*) AS hits FROM facts GROUP BY scores) AS grouped;

-- rollup:
SELECT country, device, status, sum(bytes_sent) FROM facts GROUP BY ROLLUP (country, device, status);

-- cube:
SELECT count(*) FROM (SELECT sum(price) FROM facts GROUP BY CUBE (region_id, device, due)) AS grouped;

-- distinct:
SELECT count(*) FROM (SELECT DISTINCT host, event_type FROM facts) AS pairs;

-- Joins

-- small-join:
SELECT channel, sum(price) FROM facts JOIN campaigns USING (campaign_id) GROUP BY 1;

-- sparse-join:
SELECT tier, sum(price) FROM facts JOIN users USING (user_id) GROUP BY 1;

-- text-join:
SELECT category, sum(price) FROM facts JOIN sites USING (host) GROUP BY 1;

-- large-join:
SELECT max(a.price - b.bytes_sent) FROM facts a JOIN facts b ON a.event_id = b.event_id;

-- compound-join:
SELECT max(a.price - b.price) FROM facts a JOIN facts b ON a.session_id = b.session_id AND a.due = b.due;

-- left-join:
SELECT count(email), max(age + status) FROM facts LEFT JOIN users USING (user_id);

-- full-join:
SELECT count(email), count(event_id), count(*) FROM facts FULL JOIN users USING (user_id);

-- semi-join:
SELECT count(*) FROM users WHERE user_id IN (SELECT user_id FROM facts WHERE status > 300);

-- anti-join:
SELECT count(*) FROM facts WHERE user_id NOT IN (SELECT user_id FROM users);

-- range-join:
SELECT count(*), sum(f.price) FROM facts f JOIN bands b ON f.bytes_sent >= b.low AND f.bytes_sent < b.high;

-- inequality-join:
SELECT count(*) FROM campaigns c JOIN facts f ON f.price > c.budget WHERE f.status = 503 AND f.is_robot;

-- cross-join:
SELECT max(a.budget * b.budget - a.budget) FROM campaigns a CROSS JOIN campaigns b;

-- correlated:
SELECT count(*) FROM facts f WHERE price > (SELECT 2 * avg(price) FROM facts g WHERE g.user_id = f.user_id);

-- lateral:
SELECT sum(best.price) FROM campaigns c, LATERAL (SELECT price
FROM facts f WHERE f.campaign_id = c.campaign_id ORDER BY price DESC LIMIT 2) AS best;

-- Set operations

-- union:
SELECT count(*) FROM (SELECT user_id FROM facts UNION SELECT session_id FROM facts) AS ids;

-- intersect:
SELECT count(*)
FROM (SELECT host, device FROM facts WHERE status = 200 INTERSECT SELECT host, device FROM facts WHERE status > 200)
  AS common;

-- except:
SELECT count(*) FROM (SELECT user_id FROM facts EXCEPT SELECT user_id FROM users) AS strangers;

-- except-all:
SELECT count(*) FROM (SELECT bytes_sent FROM facts EXCEPT ALL SELECT duration_ms FROM facts) AS rest;

-- Sorts

-- top:
SELECT event_id, url FROM facts ORDER BY price DESC, event_id LIMIT 10;

-- deep-top:
SELECT event_id FROM facts ORDER BY latency_ms, event_id LIMIT 10 OFFSET 100000;

-- sort-integers:
SELECT event_id FROM facts ORDER BY event_id;

-- sort-text:
SELECT title FROM facts ORDER BY title;

-- sort-mixed:
SELECT country, due, price, event_id FROM facts ORDER BY country, due DESC, price, event_id;

-- Windows

-- row-number:
SELECT max(result)
FROM (SELECT row_number() OVER (PARTITION BY user_id ORDER BY event_id) * status AS result FROM facts) AS framed;

-- ranks:
SELECT max(result)
FROM (SELECT percent_rank() OVER (PARTITION BY region_id ORDER BY price) * status AS result FROM facts) AS framed;

-- one-partition:
SELECT max(result) FROM (SELECT ntile(100) OVER (ORDER BY event_id) * status AS result FROM facts) AS framed;

-- lag:
SELECT max(result)
FROM (SELECT price - lag(price) OVER (PARTITION BY host ORDER BY event_id) AS result FROM facts) AS framed;

-- running-sum:
SELECT max(result)
FROM (SELECT sum(price) OVER (PARTITION BY country ORDER BY event_id) AS result FROM facts) AS framed;

-- moving-extreme:
SELECT max(result)
FROM (SELECT price - min(price) OVER (PARTITION BY region_id ORDER BY event_id ROWS 100 PRECEDING) AS result FROM
  facts) AS framed;

-- range-frame:
SELECT max(result)
FROM (SELECT count(*) OVER (ORDER BY event_time RANGE INTERVAL '10' MINUTE PRECEDING) AS result FROM facts) AS framed;

-- moving-median:
SELECT max(result)
FROM (SELECT median(bytes_sent) OVER (PARTITION BY region_id ORDER BY event_id ROWS 20 PRECEDING) AS result FROM
  facts) AS framed;

-- whole-partition:
SELECT max(result) FROM (SELECT price / sum(price) OVER (PARTITION BY user_id) AS result FROM facts) AS framed;

-- Other

-- unnest:
SELECT word, count(*) FROM facts, unnest(words) AS listed(word) GROUP BY 1;

-- series:
SELECT sum(n % 7) FROM generate_series(1, 20000000) AS numbers(n);

-- deep-recursion:
WITH RECURSIVE steps(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM steps WHERE n < 5000) SELECT sum(n) FROM steps;

-- wide-recursion:
WITH RECURSIVE halves(n) AS (SELECT bytes_sent FROM facts UNION SELECT n / 2 FROM halves)
SELECT count(*) FROM halves;
