-- Each family of functions alone, under an aggregate that costs next to nothing.

-- Conditions

-- case:
SELECT max(CASE WHEN status = 200 THEN bytes_sent WHEN status < 400 THEN region_id ELSE duration_ms END) FROM facts;

-- case-text:
SELECT sum(strlen(CASE WHEN status = 200 THEN url ELSE title END)) FROM facts;

-- coalesce:
SELECT max(coalesce(nullif(duration_ms, 0), region_id)) FROM facts;

-- least:
SELECT max(least(bytes_sent, duration_ms) + greatest(region_id, status)) FROM facts;

-- in-list:
SELECT count(*) FROM facts WHERE region_id IN (1, 17, 40, 99, 250, 1000, 1234, 4000, 8000) OR status IN (403, 503);

-- compare-text:
SELECT count(*) FROM facts WHERE title < search_phrase OR host = referrer;

-- Numbers

-- integer-arithmetic:
SELECT max(bytes_sent * region_id + duration_ms - status) FROM facts;

-- integer-division:
SELECT max(bytes_sent / status + bytes_sent % 7) FROM facts;

-- double-arithmetic:
SELECT max(latency_ms * latency_ms / (1 + abs(latency_ms - 80))) FROM facts;

-- decimal-arithmetic:
SELECT max(price * (1 - discount) + price) FROM facts;

-- decimal-division:
SELECT max(price / (1 + discount)) FROM facts;

-- wide-decimals:
SELECT max(balance * 3 + price) FROM facts;

-- round-double:
SELECT max(round(latency_ms) + floor(latency_ms) + ceil(latency_ms)) FROM facts;

-- round-decimal:
SELECT max(round(price, 1) + floor(price) + trunc(price)) FROM facts;

-- roots:
SELECT max(sqrt(latency_ms) + cbrt(latency_ms)) FROM facts;

-- logarithms:
SELECT max(ln(1 + latency_ms) + exp(-latency_ms) + power(latency_ms, 1.5)) FROM facts;

-- trigonometry:
SELECT max(sin(latency_ms) + cos(latency_ms) + atan2(latency_ms, 3)) FROM facts;

-- hyperbolic:
SELECT max(tanh(latency_ms / 100) + asinh(latency_ms)) FROM facts;

-- bits:
SELECT max(xor(bytes_sent & 255, bytes_sent >> 3) + bit_count(user_id)) FROM facts;

-- gcd:
SELECT max(gcd(bytes_sent, region_id)) FROM facts;

-- Casts

-- integer-to-text:
SELECT sum(strlen(CAST(bytes_sent AS VARCHAR))) FROM facts;

-- double-to-text:
SELECT count(*) FROM facts WHERE CAST(latency_ms AS VARCHAR) LIKE '12%' AND latency_ms + status > 0;

-- decimal-to-text:
SELECT sum(strlen(CAST(price AS VARCHAR))) FROM facts;

-- date-to-text:
SELECT sum(strlen(CAST(due AS VARCHAR))) FROM facts;

-- timestamp-to-text:
SELECT sum(strlen(CAST(event_time AS VARCHAR))) FROM facts;

-- text-to-integer:
SELECT max(CAST(integer_text AS BIGINT)) FROM facts;

-- text-to-double:
SELECT max(CAST(decimal_text AS DOUBLE)) FROM facts;

-- text-to-decimal:
SELECT max(CAST(decimal_text AS DECIMAL(12, 2))) FROM facts;

-- text-to-date:
SELECT max(CAST(left(time_text, 10) AS DATE)) FROM facts;

-- text-to-timestamp:
SELECT max(CAST(time_text AS TIMESTAMP)) FROM facts;

-- double-to-decimal:
SELECT max(CAST(latency_ms AS DECIMAL(12, 3))) FROM facts;

-- number-casts:
SELECT max(CAST(latency_ms AS INTEGER) + CAST(price AS DOUBLE)) FROM facts;

-- failing-cast:
SELECT max(TRY_CAST(decimal_text || device AS INTEGER)) FROM facts;

-- Text

-- length:
SELECT max(length(title)) FROM facts;

-- like-prefix:
SELECT count(*) FROM facts WHERE url LIKE 'https://news%';

-- like-infix:
SELECT count(*) FROM facts WHERE url LIKE '%coffee%';

-- like-wildcards:
SELECT count(*) FROM facts WHERE url LIKE '%c_ffee%id=_1%';

-- ilike:
SELECT count(*) FROM facts WHERE title ILIKE '%COFFEE%';

-- strpos:
SELECT max(strpos(url, 'id=')) FROM facts;

-- starts-with:
SELECT count(*) FROM facts WHERE starts_with(title, 'news') OR ends_with(url, 'sale');

-- substring:
SELECT sum(strlen(substring(title, 5, 12))) FROM facts;

-- right:
SELECT sum(strlen(right(title, 9))) FROM facts;

-- split-part:
SELECT sum(strlen(split_part(url, '/', 4))) FROM facts;

-- lower:
SELECT sum(strlen(lower(url))) FROM facts;

-- upper:
SELECT sum(length(upper(title))) FROM facts;

-- concat:
SELECT sum(strlen(host || '/' || title)) FROM facts;

-- concat-ws:
SELECT sum(strlen(concat_ws(', ', country, referrer, device))) FROM facts;

-- trim:
SELECT sum(strlen(trim(title, 'news)'))) FROM facts;

-- pad:
SELECT sum(strlen(lpad(title, 60, '.'))) FROM facts;

-- replace:
SELECT sum(strlen(replace(url, '/', '--'))) FROM facts;

-- translate:
SELECT sum(strlen(translate(url, '/?=', '___'))) FROM facts;

-- reverse:
SELECT sum(strlen(reverse(host))) FROM facts;

-- repeat:
SELECT sum(strlen(repeat(host, 3))) FROM facts;

-- ascii:
SELECT sum(strlen(chr(ascii(title) + 1))) FROM facts;

-- levenshtein:
SELECT sum(levenshtein(host, 'news-1eef.example')) FROM facts;

-- Regular expressions

-- regexp-matches:
SELECT count(*) FROM facts WHERE regexp_matches(url, 'id=[0-9]{2}[a-f]');

-- regexp-full-match:
SELECT count(*) FROM facts WHERE regexp_full_match(host, '[a-m]+-[0-9a-f]+[.]example');

-- regexp-extract:
SELECT sum(strlen(regexp_extract(url, 'id=([0-9a-f]+)', 1))) FROM facts;

-- regexp-extract-all:
SELECT max(len(regexp_extract_all(title, '[a-z]+'))) FROM facts;

-- regexp-replace:
SELECT sum(strlen(regexp_replace(url, '[0-9]+', '#', 'g'))) FROM facts;

-- regexp-split:
SELECT max(len(string_split_regex(title, '[ :]+'))) FROM facts;

-- Encodings and digests

-- hex:
SELECT sum(strlen(hex(title))) FROM facts;

-- integer-to-hex:
SELECT sum(strlen(to_hex(bytes_sent))) FROM facts;

-- md5:
SELECT max(md5(url)) FROM facts;

-- sha1:
SELECT max(sha1(url)) FROM facts;

-- sha256:
SELECT max(sha256(url)) FROM facts;

-- Dates and times

-- date-fields:
SELECT max(year(due) + month(due) + day(due)) FROM facts;

-- week-fields:
SELECT max(week(due) + dayofweek(due) + dayofyear(due) + isoyear(due)) FROM facts;

-- time-fields:
SELECT max(hour(event_time) + minute(event_time) + second(event_time)) FROM facts;

-- truncate-to-hour:
SELECT max(date_trunc('hour', event_time + to_days(status))) FROM facts;

-- truncate-to-month:
SELECT max(date_trunc('month', event_time + to_days(region_id))) FROM facts;

-- time-bucket:
SELECT max(time_bucket(INTERVAL '15 minutes', event_time)) FROM facts;

-- add-months:
SELECT max(due + to_months(status)) FROM facts;

-- date-diff:
SELECT max(date_diff('month', due, event_time) + date_diff('hour', due, event_time)) FROM facts;

-- age:
SELECT count(*) FROM facts WHERE age(event_time, due) > INTERVAL '1 year';

-- last-day:
SELECT max(last_day(due)) FROM facts;

-- make-date:
SELECT max(make_date(1900 + status, 1 + region_id % 12, 1 + region_id % 28)) FROM facts;

-- epoch:
SELECT max(epoch_ms(event_time)) FROM facts;

-- time-zone:
SELECT max(hour(event_time AT TIME ZONE 'UTC' AT TIME ZONE 'Europe/Berlin')) FROM facts;

-- strftime:
SELECT max(strftime(event_time, '%d.%m.%Y %H:%M')) FROM facts;

-- strptime:
SELECT max(strptime(time_text, '%Y-%m-%d %H:%M:%S')) FROM facts;

-- day-names:
SELECT sum(strlen(dayname(due) || monthname(due))) FROM facts;

-- Lists and structs

-- list-element:
SELECT max(scores[2] + len(scores)) FROM facts;

-- list-contains:
SELECT count(*) FROM facts WHERE list_contains(scores, 7);

-- list-position:
SELECT max(list_position(words, 'sale')) FROM facts;

-- list-has-any:
SELECT count(*) FROM facts WHERE list_has_any(words, ['coffee', 'train']);

-- list-concat:
SELECT max(list_concat(scores, scores)[5]) FROM facts;

-- list-slice:
SELECT max(list_slice(words, 2, 3)[1]) FROM facts;

-- list-sort:
SELECT max(list_sort(scores)[1]) FROM facts;

-- list-value:
SELECT max([bytes_sent, region_id, status][1 + region_id % 3]) FROM facts;

-- list-transform:
SELECT max(list_transform(scores, lambda x: x * 2 + status)[1]) FROM facts;

-- list-filter:
SELECT max(len(list_filter(scores, lambda x: x > 50))) FROM facts;

-- list-to-text:
SELECT sum(strlen(array_to_string(words, '+'))) FROM facts;

-- text-to-list:
SELECT max(string_split(title, ' ')[3]) FROM facts;

-- JSON

-- json-text:
SELECT max(json_extract_string(document, '$.page.host')) FROM facts;

-- json-number:
SELECT max(CAST(document ->> 'bytes' AS BIGINT)) FROM facts;

-- json-valid:
SELECT count(*) FROM facts WHERE json_valid(document);

-- json-keys:
SELECT max(len(json_keys(document))) FROM facts;

-- to-json:
SELECT sum(strlen(CAST(to_json(words) AS VARCHAR))) FROM facts;

-- Aggregates, of thousands of groups

-- count-sum:
SELECT max(result)
FROM (SELECT sum(bytes_sent) + count(duration_ms) AS result FROM facts GROUP BY region_id) AS grouped;

-- sum-wide:
SELECT max(result) FROM (SELECT sum(balance) AS result FROM facts GROUP BY region_id) AS grouped;

-- average:
SELECT max(result) FROM (SELECT avg(latency_ms) + avg(price) AS result FROM facts GROUP BY region_id) AS grouped;

-- extremes:
SELECT max(result)
FROM (SELECT max(latency_ms) - min(bytes_sent) AS result FROM facts GROUP BY region_id) AS grouped;

-- text-extremes:
SELECT max(result) FROM (SELECT min(url) AS result FROM facts GROUP BY region_id) AS grouped;

-- filtered:
SELECT max(result)
FROM (SELECT count(*) FILTER (WHERE status = 200) + sum(bytes_sent) FILTER (WHERE NOT is_robot) AS result FROM facts
  GROUP BY region_id) AS grouped;

-- booleans-and-bits:
SELECT max(result)
FROM (SELECT CASE WHEN bool_or(is_robot) THEN bit_xor(user_id) ELSE bit_or(bytes_sent) END AS result FROM facts GROUP
  BY region_id) AS grouped;

-- deviation:
SELECT max(result) FROM (SELECT stddev_samp(latency_ms) AS result FROM facts GROUP BY region_id) AS grouped;

-- correlation:
SELECT max(result)
FROM (SELECT covar_pop(latency_ms, bytes_sent) AS result FROM facts GROUP BY region_id) AS grouped;

-- count-distinct:
SELECT max(result) FROM (SELECT count(DISTINCT user_id) AS result FROM facts GROUP BY region_id) AS grouped;

-- approximate-distinct:
SELECT approx_count_distinct(url) > 0, approx_count_distinct(user_id) > 0 FROM facts;

-- max-by:
SELECT max(result) FROM (SELECT max_by(bytes_sent, event_id) AS result FROM facts GROUP BY region_id) AS grouped;

-- max-by-text:
SELECT max(result) FROM (SELECT max_by(url, event_id) AS result FROM facts GROUP BY region_id) AS grouped;

-- first:
SELECT max(result) FROM (SELECT first(status ORDER BY event_id) AS result FROM facts GROUP BY region_id) AS grouped;

-- list:
SELECT max(result) FROM (SELECT len(list(bytes_sent)) AS result FROM facts GROUP BY region_id) AS grouped;

-- string-agg:
SELECT max(result) FROM (SELECT strlen(string_agg(host, ',')) AS result FROM facts GROUP BY region_id) AS grouped;

-- ordered-string-agg:
SELECT max(result)
FROM (SELECT string_agg(device, ',' ORDER BY event_id) AS result FROM facts GROUP BY region_id) AS grouped;

-- median:
SELECT max(result) FROM (SELECT median(latency_ms) AS result FROM facts GROUP BY region_id) AS grouped;

-- one-median:
SELECT median(latency_ms) FROM facts;

-- quantile:
SELECT max(result) FROM (SELECT quantile_disc(bytes_sent, 0.9) AS result FROM facts GROUP BY region_id) AS grouped;

-- mode:
SELECT mode(region_id) FROM facts;
