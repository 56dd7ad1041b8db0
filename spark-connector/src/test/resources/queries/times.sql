CREATE TEMP VIEW events AS SELECT id, timestamp_micros(micros) AS at, cast(timestamp_micros(micros) AS timestamp_ntz) AS local
  FROM VALUES (1, 1636273800000000), (2, 1636277400500000), (3, 1636277700000000), (4, -1), (5, -900000000), (6, NULL) AS v(id, micros);

SELECT window.start, window.end, count(*) FROM events GROUP BY window(at, '15 minutes');
SELECT window.start, sum(id) FROM events GROUP BY window(local, '1 hour', '20 minutes', '5 minutes');
SELECT window_time(window), total FROM (SELECT window, sum(id) AS total FROM events GROUP BY window(at, '1 day'));
SELECT date_trunc('hour', at), count(*) FROM events GROUP BY 1 ORDER BY 1;
SELECT a.id, b.id FROM events a JOIN events b ON b.at > a.at AND b.at <= a.at + INTERVAL 10 MINUTES;
SELECT id, at - lag(at) OVER (ORDER BY at) FROM events;
SELECT id FROM events WHERE to_date(at) BETWEEN '2021-11-01' AND date_add('2021-11-01', 30);
SELECT id, CASE WHEN id > 9 THEN to_timestamp(cast(id AS string), 'yyyy') END FROM events;
SELECT id, datediff(current_date(), at) > 1000, at < now() FROM events;

-- stays: session_window
SELECT who, session_window.start, session_window.end, count(*)
FROM VALUES ('a', TIMESTAMP '2021-01-01 00:00:00'), ('a', TIMESTAMP '2021-01-01 00:04:30') AS visits(who, moment)
GROUP BY who, session_window(moment, '5 minutes');
