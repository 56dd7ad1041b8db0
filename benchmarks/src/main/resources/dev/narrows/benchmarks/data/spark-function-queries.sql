-- The families of functions in which Spark's meaning differs from SQL's, in Spark's dialect.

-- Numbers and casts

-- arithmetic:
SELECT max(pmod(bytes_sent * region_id, 97) + bytes_sent div status + try_add(user_id, event_id) / 7) FROM facts;

-- decimals:
SELECT max(price / (1 + discount) + balance * discount) FROM facts;

-- rounding:
SELECT max(round(latency_ms, 2) + bround(latency_ms, 1) + round(price, 1)) FROM facts;

-- mathematics:
SELECT max(log1p(latency_ms) + hypot(latency_ms, 3) + pow(latency_ms, 1.5) + sin(latency_ms)) FROM facts;

-- conv:
SELECT sum(octet_length(conv(bytes_sent, 10, 36))) FROM facts;

-- number-to-text:
SELECT sum(octet_length(concat(CAST(price AS STRING), CAST(bytes_sent AS STRING)))) FROM facts;

-- double-to-text:
SELECT sum(octet_length(CAST(latency_ms AS STRING))) FROM facts;

-- text-to-number:
SELECT max(CAST(integer_text AS BIGINT) + CAST(decimal_text AS DOUBLE)) FROM facts;

-- text-to-timestamp:
SELECT max(CAST(time_text AS TIMESTAMP)) FROM facts;

-- format-number:
SELECT sum(octet_length(format_number(price, 1))) FROM facts;

-- format-string:
SELECT sum(octet_length(format_string('%s/%05d', host, region_id))) FROM facts;

-- Hashes and encodings

-- hash:
SELECT max(hash(url, user_id)) FROM facts;

-- xxhash64:
SELECT max(xxhash64(url, user_id)) FROM facts;

-- crc32:
SELECT max(crc32(url)) FROM facts;

-- sha2:
SELECT max(sha2(url, 256)) FROM facts;

-- base64:
SELECT sum(octet_length(unbase64(base64(title)))) FROM facts;

-- url-encode:
SELECT sum(octet_length(url_encode(title))) FROM facts;

-- Text

-- substring:
SELECT sum(octet_length(substring_index(substring(url, 9), '/', 2))) FROM facts;

-- letter-case:
SELECT sum(octet_length(concat(upper(title), initcap(host)))) FROM facts;

-- locate:
SELECT max(locate('id=', url, 10) + find_in_set(device, 'watch,phone')) FROM facts;

-- pad-and-trim:
SELECT sum(octet_length(lpad(trim(title), 60, '.'))) FROM facts;

-- split:
SELECT max(split(url, '[/?]')[3]) FROM facts;

-- rlike:
SELECT count(*) FROM facts WHERE url RLIKE 'id=[0-9]{2}[a-f]';

-- regexp-extract:
SELECT sum(octet_length(regexp_extract(url, 'id=([0-9a-f]+)', 1))) FROM facts;

-- regexp-replace:
SELECT sum(octet_length(regexp_replace(url, '[0-9]+', '#'))) FROM facts;

-- parse-url:
SELECT max(parse_url(referrer, 'HOST')) FROM facts;

-- soundex:
SELECT max(soundex(host)) FROM facts;

-- mask:
SELECT sum(octet_length(mask(host))) FROM facts;

-- Dates and times

-- date-fields:
SELECT max(year(due) + weekofyear(due) + hour(event_time)) FROM facts;

-- date-arithmetic:
SELECT max(datediff(add_months(due, status), next_day(due, 'MO'))) FROM facts;

-- months-between:
SELECT max(months_between(event_time, due)) FROM facts;

-- date-trunc:
SELECT max(date_trunc('WEEK', event_time)) FROM facts;

-- date-format:
SELECT max(date_format(event_time, 'dd.MM.yyyy HH:mm')) FROM facts;

-- to-timestamp:
SELECT max(unix_timestamp(time_text, 'yyyy-MM-dd HH:mm:ss')) FROM facts;

-- time-zone:
SELECT max(from_utc_timestamp(event_time, 'Europe/Berlin')) FROM facts;

-- Arrays, maps and JSON

-- array-search:
SELECT max(array_position(words, 'sale') + array_max(scores)) FROM facts;

-- array-sets:
SELECT max(size(array_union(scores, array(1, 2))) + size(array_distinct(words))) FROM facts;

-- array-sort:
SELECT max(sort_array(words)[0]) FROM facts;

-- array-lambdas:
SELECT max(aggregate(transform(scores, x -> x * 2), 0L, (total, x) -> total + x)) FROM facts;

-- array-join:
SELECT sum(octet_length(array_join(words, '+'))) FROM facts;

-- maps:
SELECT max(try_element_at(map('a', bytes_sent, 'b', region_id), if(is_robot, 'a', 'b'))) FROM facts;

-- text-to-map:
SELECT max(size(str_to_map(concat('a:', host, ',b:', device)))) FROM facts;

-- get-json-object:
SELECT max(get_json_object(document, '$.page.host')) FROM facts;

-- from-json:
SELECT max(from_json(document, 'type STRING, bytes BIGINT').bytes) FROM facts;

-- to-json:
SELECT sum(octet_length(to_json(named_struct('host', host, 'scores', scores)))) FROM facts;

-- explode:
SELECT word, count(*) FROM facts LATERAL VIEW explode(words) AS word GROUP BY 1;

-- Aggregates

-- moments:
SELECT max(result)
FROM (SELECT round(stddev(latency_ms) + skewness(latency_ms), 3) AS result FROM facts GROUP BY region_id) AS grouped;

-- collect:
SELECT max(result)
FROM (SELECT size(collect_set(status)) + size(collect_list(bytes_sent)) AS result FROM facts GROUP BY region_id) AS
  grouped;

-- percentile:
SELECT max(result) FROM (SELECT percentile(bytes_sent, 0.9) AS result FROM facts GROUP BY region_id) AS grouped;

-- approximate-distinct:
SELECT approx_count_distinct(user_id) FROM facts;

-- max-by:
SELECT max(result) FROM (SELECT max_by(bytes_sent, event_id) AS result FROM facts GROUP BY region_id) AS grouped;
