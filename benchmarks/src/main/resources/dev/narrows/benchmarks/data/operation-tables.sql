-- What the suites of operators and functions read beside the event log's views, whose macros these use.

CREATE VIEW facts AS
SELECT
  *,
  (below(event_id, 100, 10000000) * 0.01)::DECIMAL(12, 2) AS price,
  (below(event_id, 101, 11) * 0.01)::DECIMAL(4, 2) AS discount,
  (user_id // 1000000)::DECIMAL(30, 10) AS balance,
  DATE '1990-01-01' + below(event_id, 102, 14600)::INTEGER AS due,
  (event_id // 1000000)::VARCHAR AS integer_text,
  price::VARCHAR AS decimal_text,
  date_trunc('second', event_time)::VARCHAR AS time_text,
  [below(event_id, 103, 100), below(event_id, 104, 100), below(event_id, 105, 100), below(event_id, 106, 100)]
    [1 : 1 + below(event_id, 107, 4)] AS scores,
  [word(event_id, 108), word(event_id, 109), word(event_id, 110), word(event_id, 111)]
    [1 : 1 + below(event_id, 112, 4)] AS words,
  '{"type": "' || event_type || '", "bytes": ' || bytes_sent || ', "page": {"title": "' || title
    || '", "host": "' || host || '"}, "robot": ' || is_robot || '}' AS document
FROM events;

CREATE VIEW bands AS
SELECT band * 5000 AS low, (band + 1) * 5000 AS high FROM range(1000) AS numbers(band);
