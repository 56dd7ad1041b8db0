%YAML 1.2
---
# Spark's functions of dates, timestamps and intervals.
#
# A zone is a pin: its name, '#' and a checksum of the rules that the plan's writer has for it. The
# rules themselves may follow after another '#'; without them, it is an error if the engine has
# others. A catalog is a literal with the checksums of all the writer's zones. The classes
# SparkZones and ZoneRulesText write both.
# A time that the clocks skip or repeat has the offset from before they change.
#
# on_error: NULL makes every failure a NULL. on_invalid_time: NULL does so only for a time that does
# not exist or does not match its pattern, and not for one that is out of range.
# Where a function has several results for the same arguments, the call's declared type chooses.
urn: extension:dev.narrows:functions_spark_time
scalar_functions:
  - name: spark_date_add
    description: >-
      The date so many days later. It wraps.
    impls:
      - args: [{name: date, value: date}, {name: days, value: i32}]
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_date_sub
    description: >-
      The date so many days earlier. It wraps.
    impls:
      - args: [{name: date, value: date}, {name: days, value: i32}]
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_date_diff
    description: >-
      The days from the start to the end. It wraps.
    impls:
      - args: [{name: end, value: date}, {name: start, value: date}]
        nullability: DECLARED_OUTPUT
        return: i32?
  - name: spark_add_months
    description: >-
      The same day so many months later, or the last day of a month that is too short.
    impls:
      - args: [{name: date, value: date}, {name: months, value: i32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_last_day
    description: >-
      The last day of the month.
    impls:
      - args: [{name: date, value: date}]
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_next_day
    description: >-
      The first later date on the weekday, which is named in English, in full or by two or three
      letters.
    impls:
      - args: [{name: date, value: date}, {name: weekday, value: string}]
        options:
          on_invalid_time: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_trunc
    description: >-
      The first day of the year, quarter, month or week. Any other unit gives NULL.
    impls:
      - args: [{name: date, value: date}, {name: unit, value: string}]
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_day_name
    description: >-
      The first three letters of the weekday, in English.
    impls:
      - args: [{name: date, value: date}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_month_name
    description: >-
      The first three letters of the month, in English.
    impls:
      - args: [{name: date, value: date}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_make_date
    description: >-
      The date with these fields.
    impls:
      - args: [{name: year, value: i32}, {name: month, value: i32}, {name: day, value: i32}]
        options:
          on_invalid_time: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_make_timestamp
    description: >-
      The timestamp with these fields. Exactly 60 seconds are the start of the next minute.
    impls:
      - args:
          - {name: year, value: i32}
          - {name: month, value: i32}
          - {name: day, value: i32}
          - {name: hour, value: i32}
          - {name: minute, value: i32}
          - {name: seconds, value: "decimal<P,6>"}
          - {name: zone, value: string}
        options:
          on_invalid_time: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args:
          - {name: year, value: i32}
          - {name: month, value: i32}
          - {name: day, value: i32}
          - {name: hour, value: i32}
          - {name: minute, value: i32}
          - {name: seconds, value: "decimal<P,6>"}
          - {name: zone, value: string}
        options:
          on_invalid_time: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
  - name: spark_make_ym_interval
    description: >-
      The sum, as an interval.
    impls:
      - args: [{name: years, value: i32}, {name: months, value: i32}]
        nullability: DECLARED_OUTPUT
        return: interval_year?
  - name: spark_make_dt_interval
    description: >-
      The sum, as an interval.
    impls:
      - args:
          - {name: days, value: i32}
          - {name: hours, value: i32}
          - {name: minutes, value: i32}
          - {name: seconds, value: "decimal<P,6>"}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
  - name: spark_to_count
    description: >-
      The days or microseconds since 1970.
    impls:
      - args: [{name: value, value: date}]
        nullability: DECLARED_OUTPUT
        return: i32?
      - args: [{name: value, value: "precision_timestamp_tz<6>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
      - args: [{name: value, value: "precision_timestamp<6>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_from_count
    description: >-
      The value of the declared type with so many days, months or microseconds.
    impls:
      - args: [{name: count, value: i32}]
        nullability: DECLARED_OUTPUT
        return: date?
      - args: [{name: count, value: i32}]
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: count, value: i64}]
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args: [{name: count, value: i64}]
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
      - args: [{name: count, value: i64}]
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
  - name: spark_unix_seconds
    description: >-
      The seconds since 1970, rounded down.
    impls:
      - args: [{name: value, value: "precision_timestamp_tz<6>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
      - args: [{name: value, value: "precision_timestamp<6>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_unix_millis
    description: >-
      The milliseconds since 1970, rounded down.
    impls:
      - args: [{name: value, value: "precision_timestamp_tz<6>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
      - args: [{name: value, value: "precision_timestamp<6>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_seconds_to_micros
    description: >-
      The microseconds. It is an error if they are not whole, or do not fit.
    impls:
      - args: [{name: seconds, value: "decimal<P,S>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_seconds_to_wrapped_micros
    description: >-
      The low 64 bits of the whole microseconds. A value of more than 34 digits is refused.
    impls:
      - args: [{name: seconds, value: "decimal<P,S>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_float_seconds_to_micros
    description: >-
      The whole microseconds. NaN and the infinities are failures.
    impls:
      - args: [{name: seconds, value: fp32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
          overflow: {values: [ERROR, "NULL", SATURATE]}
        nullability: DECLARED_OUTPUT
        return: i64?
      - args: [{name: seconds, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
          overflow: {values: [ERROR, "NULL", SATURATE]}
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_pin_zone
    description: >-
      The pin of the zone with this name, or the empty string if the catalog lacks it.
    impls:
      - args: [{name: name, value: string}, {name: catalog, value: binary}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_convert_timezone
    description: >-
      The time on the target's clocks when the source's show the value. An instant counts as the
      time on those of UTC.
    impls:
      - args:
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: source, value: string}
          - {name: target, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
      - args:
          - {name: value, value: "precision_timestamp<6>"}
          - {name: source, value: string}
          - {name: target, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
      - args:
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: source, value: string}
          - {name: target, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args:
          - {name: value, value: "precision_timestamp<6>"}
          - {name: source, value: string}
          - {name: target, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
  - name: spark_local_date
    description: >-
      The date in the zone.
    impls:
      - args: [{name: value, value: "precision_timestamp_tz<6>"}, {name: zone, value: string}]
        nullability: DECLARED_OUTPUT
        return: date?
      - args: [{name: value, value: "precision_timestamp<6>"}, {name: zone, value: string}]
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_time_of_day
    description: >-
      What the zone's clocks show, as the time since 00:00.
    impls:
      - args: [{name: value, value: "precision_timestamp_tz<6>"}, {name: zone, value: string}]
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: value, value: "precision_timestamp<6>"}, {name: zone, value: string}]
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
  - name: spark_start_of_day
    description: >-
      The first instant of the date in the zone.
    impls:
      - args: [{name: date, value: date}, {name: zone, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args: [{name: date, value: date}, {name: zone, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
  - name: spark_date_trunc
    description: >-
      The start of the unit in the zone. An unknown unit gives NULL.
    impls:
      - args:
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: unit, value: string}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
  - name: spark_add_interval
    description: >-
      Adds the months and then the days on the zone's clocks, and the microseconds as elapsed time.
      time_part says whether a date takes microseconds.
    impls:
      - args:
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: months, value: i32}
          - {name: days, value: i32}
          - {name: microseconds, value: i64}
          - {name: zone, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args:
          - {name: value, value: "precision_timestamp<6>"}
          - {name: months, value: i32}
          - {name: days, value: i32}
          - {name: microseconds, value: i64}
          - {name: zone, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
      - args:
          - {name: value, value: date}
          - {name: months, value: i32}
          - {name: days, value: i32}
          - {name: microseconds, value: i64}
          - {name: zone, value: string}
        options:
          time_part: {values: [ERROR, ADD]}
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_add_day_time
    description: >-
      Adds the whole days on the zone's clocks, and the rest as elapsed time.
    impls:
      - args:
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: interval, value: "interval_day<6>"}
          - {name: zone, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args:
          - {name: value, value: "precision_timestamp<6>"}
          - {name: interval, value: "interval_day<6>"}
          - {name: zone, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
  - name: spark_timestamp_add
    description: >-
      Adds days and longer units on the zone's clocks, and shorter ones as elapsed time.
    impls:
      - args:
          - {name: unit, options: [MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, YEAR]}
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: count, value: i64}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args:
          - {name: unit, options: [MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, YEAR]}
          - {name: value, value: "precision_timestamp<6>"}
          - {name: count, value: i64}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
  - name: spark_timestamp_diff
    description: >-
      The whole units between the two times on the zone's clocks.
    impls:
      - args:
          - {name: unit, options: [MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, YEAR]}
          - {name: start, value: "precision_timestamp_tz<6>"}
          - {name: end, value: "precision_timestamp_tz<6>"}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: i64?
      - args:
          - {name: unit, options: [MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, YEAR]}
          - {name: start, value: "precision_timestamp<6>"}
          - {name: end, value: "precision_timestamp<6>"}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_months_between
    description: >-
      Whole months if both are on the same day of the month, or on its last. Otherwise the rest
      counts in months of 31 days, and may be rounded to eight places.
    impls:
      - args:
          - {name: end, value: "precision_timestamp_tz<6>"}
          - {name: start, value: "precision_timestamp_tz<6>"}
          - {name: rounds, value: boolean}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: fp64?
      - args:
          - {name: end, value: "precision_timestamp<6>"}
          - {name: start, value: "precision_timestamp<6>"}
          - {name: rounds, value: boolean}
          - {name: zone, value: string}
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_interval_part
    description: >-
      One field, with the sign of the interval. MICROSECOND counts the seconds in.
    impls:
      - args: [{name: field, options: [YEAR, MONTH]}, {name: interval, value: interval_year}]
        nullability: DECLARED_OUTPUT
        return: i32?
      - args:
          - {name: field, options: [DAY, HOUR, MINUTE, SECOND, MICROSECOND]}
          - {name: interval, value: "interval_day<6>"}
        nullability: DECLARED_OUTPUT
        return: i32?
  - name: spark_multiply_interval
    description: >-
      The product. A tie rounds away from zero.
    impls:
      - args: [{name: interval, value: "interval_day<6>"}, {name: factor, value: i64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: interval_year}, {name: factor, value: i64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: interval, value: "interval_day<6>"}, {name: factor, value: fp32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: "interval_day<6>"}, {name: factor, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: interval_year}, {name: factor, value: fp32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: interval, value: interval_year}, {name: factor, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: interval, value: "interval_day<6>"}, {name: factor, value: "decimal<P,S>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: interval_year}, {name: factor, value: "decimal<P,S>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
  - name: spark_divide_interval
    description: >-
      The quotient. A tie rounds away from zero.
    impls:
      - args: [{name: interval, value: "interval_day<6>"}, {name: divisor, value: i64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: interval_year}, {name: divisor, value: i64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: interval, value: "interval_day<6>"}, {name: divisor, value: fp32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: "interval_day<6>"}, {name: divisor, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: interval_year}, {name: divisor, value: fp32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: interval, value: interval_year}, {name: divisor, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: interval, value: "interval_day<6>"}, {name: divisor, value: "decimal<P,S>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
      - args: [{name: interval, value: interval_year}, {name: divisor, value: "decimal<P,S>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
  - name: spark_text_to_date
    description: >-
      Spark's cast of a string to a date.
    impls:
      - args: [{name: text, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: date?
  - name: spark_text_to_timestamp
    description: >-
      Spark's cast of a string to a timestamp. A zone in the text goes before the argument.
    impls:
      - args:
          - {name: text, value: string}
          - {name: zone, value: string}
          - {name: catalog, value: binary}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
  - name: spark_text_to_local_timestamp
    description: >-
      Spark's cast of a string to a timestamp without a zone.
    impls:
      - args: [{name: text, value: string}, {name: catalog, value: binary}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
  - name: spark_text_to_interval
    description: >-
      Spark's cast of a string to an interval with these first and last fields.
    impls:
      - args:
          - {name: first, options: [YEAR, MONTH]}
          - {name: last, options: [YEAR, MONTH]}
          - {name: text, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args:
          - {name: first, options: [DAY, HOUR, MINUTE, SECOND]}
          - {name: last, options: [DAY, HOUR, MINUTE, SECOND]}
          - {name: text, value: string}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<6>
  - name: spark_date_to_text
    description: >-
      Spark's cast of a date to a string.
    impls:
      - args: [{name: date, value: date}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_timestamp_to_text
    description: >-
      Spark's cast of a timestamp to a string.
    impls:
      - args: [{name: value, value: "precision_timestamp_tz<6>"}, {name: zone, value: string}]
        nullability: DECLARED_OUTPUT
        return: string?
      - args: [{name: value, value: "precision_timestamp<6>"}, {name: zone, value: string}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_interval_to_text
    description: >-
      Spark's cast of an interval with these first and last fields to a string.
    impls:
      - args:
          - {name: first, options: [YEAR, MONTH]}
          - {name: last, options: [YEAR, MONTH]}
          - {name: interval, value: interval_year}
        nullability: DECLARED_OUTPUT
        return: string?
      - args:
          - {name: first, options: [DAY, HOUR, MINUTE, SECOND]}
          - {name: last, options: [DAY, HOUR, MINUTE, SECOND]}
          - {name: interval, value: "interval_day<6>"}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_to_timestamp
    description: >-
      Reads a timestamp by one of Spark's datetime patterns. The zone must be a literal.
    impls:
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: zone, value: string}
        options:
          on_invalid_time: {values: [ERROR, "NULL"]}
          parser_policy: {values: [CORRECTED, EXCEPTION, LEGACY]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<6>
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: zone, value: string}
        options:
          on_invalid_time: {values: [ERROR, "NULL"]}
          parser_policy: {values: [CORRECTED, EXCEPTION, LEGACY]}
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<6>
  - name: spark_date_format
    description: >-
      Writes a timestamp by one of Spark's datetime patterns. The zone must be a literal.
    impls:
      - args:
          - {name: value, value: "precision_timestamp_tz<6>"}
          - {name: pattern, value: string}
          - {name: zone, value: string}
        options:
          parser_policy: {values: [CORRECTED, EXCEPTION, LEGACY]}
        nullability: DECLARED_OUTPUT
        return: string?
      - args:
          - {name: value, value: "precision_timestamp<6>"}
          - {name: pattern, value: string}
          - {name: zone, value: string}
        options:
          parser_policy: {values: [CORRECTED, EXCEPTION, LEGACY]}
        nullability: DECLARED_OUTPUT
        return: string?
