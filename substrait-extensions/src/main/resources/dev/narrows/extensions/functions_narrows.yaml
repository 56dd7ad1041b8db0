%YAML 1.2
---
urn: extension:dev.narrows:functions_narrows
scalar_functions:
  - name: unnest
    description: >-
      Each element of a list in turn; none for NULL. Allowed only in the relation Unnest of
      relations_narrows.proto, as are generate_series and ordinality.
    impls:
      - args:
          - name: list
            value: list<any1>
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: generate_series
    description: >-
      The start, and each value plus the step as long as that doesn't pass the stop; none if an
      argument is NULL. A step of zero is an error.
    impls:
      - args:
          - name: start
            value: i32
          - name: stop
            value: i32
          - name: step
            value: i32
        nullability: DECLARED_OUTPUT
        return: i32?
      - args:
          - name: start
            value: i64
          - name: stop
            value: i64
          - name: step
            value: i64
        nullability: DECLARED_OUTPUT
        return: i64?
      - args:
          - name: start
            value: precision_timestamp<P>
          - name: stop
            value: precision_timestamp<P>
          - name: step
            value: interval_day<P>
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<P>
      - args:
          - name: start
            value: precision_timestamp_tz<P>
          - name: stop
            value: precision_timestamp_tz<P>
          - name: step
            value: interval_day<P>
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<P>
      - args:
          - name: start
            value: precision_timestamp<P>
          - name: stop
            value: precision_timestamp<P>
          - name: step
            value: interval_year
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<P>
      - args:
          - name: start
            value: precision_timestamp<P>
          - name: stop
            value: precision_timestamp<P>
          - name: step
            value: interval_compound<Q>
        nullability: DECLARED_OUTPUT
        return: precision_timestamp?<P>
      - args:
          - name: start
            value: precision_timestamp_tz<P>
          - name: stop
            value: precision_timestamp_tz<P>
          - name: step
            value: interval_year
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<P>
      - args:
          - name: start
            value: precision_timestamp_tz<P>
          - name: stop
            value: precision_timestamp_tz<P>
          - name: step
            value: interval_compound<Q>
        nullability: DECLARED_OUTPUT
        return: precision_timestamp_tz?<P>
  - name: ordinality
    description: >-
      The number of each row among those that one input row gives, from 1.
    impls:
      - args: []
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: date_trunc
    description: >-
      An interval without the fields that are finer than a unit.
    impls:
      - args:
          - name: unit
            options: [MILLENNIUM, CENTURY, DECADE, YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE,
              SECOND, MILLISECOND, MICROSECOND, NANOSECOND]
          - name: x
            value: interval_compound<P>
        return: interval_compound<P>
  - name: extract
    description: >-
      A field of an interval, with the sign of its months, its days or its time. SUBSECOND is in
      microseconds, and NANOSECOND is what they leave. UNIX_TIME is the whole seconds, with 365.25
      days to a year and 30 to a month. ALL_MONTHS includes the years. ALL_SECONDS is the whole
      seconds of the time, and ALL_NANOSECONDS their fraction.
    impls:
      - args:
          - name: component
            options: [YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, SUBSECOND, NANOSECOND, UNIX_TIME,
              ALL_MONTHS, ALL_SECONDS, ALL_NANOSECONDS]
          - name: x
            value: interval_compound<P>
        return: i64
  - name: add
    description: >-
      Moves a time on by the months of an interval, then its days, and then its time, in UTC. A time
      of day goes round the clock.
    impls:
      - args:
          - name: x
            value: precision_timestamp<P>
          - name: y
            value: interval_compound<P>
        return: precision_timestamp<P>
      - args:
          - name: x
            value: precision_timestamp_tz<P>
          - name: y
            value: interval_compound<P>
        return: precision_timestamp_tz<P>
      - args:
          - name: x
            value: precision_time<6>
          - name: y
            value: interval_compound<P>
        return: precision_time<6>
  - name: subtract
    description: >-
      Adds the negative of an interval.
    impls:
      - args:
          - name: x
            value: precision_timestamp<P>
          - name: y
            value: interval_compound<P>
        return: precision_timestamp<P>
      - args:
          - name: x
            value: precision_timestamp_tz<P>
          - name: y
            value: interval_compound<P>
        return: precision_timestamp_tz<P>
      - args:
          - name: x
            value: precision_time<6>
          - name: y
            value: interval_compound<P>
        return: precision_time<6>
  - name: add_intervals
    description: >-
      Adds months to months, days to days, and time to time.
    impls:
      - args:
          - name: x
            value: interval_compound<P>
          - name: y
            value: interval_compound<P>
        return: interval_compound<P>
  - name: multiply
    description: >-
      Multiplies each part of an interval. A fraction of a month becomes days, at 30 to the month,
      and one of a day becomes time.
    impls:
      - args:
          - name: x
            value: i64
          - name: y
            value: interval_compound<P>
        return: interval_compound<P>
      - args:
          - name: x
            value: fp64
          - name: y
            value: interval_compound<P>
        return: interval_compound<P>
  - name: divide
    description: >-
      Divides each part of an interval, and treats fractions as multiply does.
    impls:
      - args:
          - name: x
            value: interval_compound<P>
          - name: y
            value: fp64
        return: interval_compound<P>
  - name: justify_hours
    description: >-
      An equal interval whose time is less than a day, and has the sign of its days.
    impls:
      - args:
          - name: x
            value: interval_compound<P>
        return: interval_compound<P>
  - name: justify_days
    description: >-
      An equal interval with fewer than 30 days, which have the sign of its months.
    impls:
      - args:
          - name: x
            value: interval_compound<P>
        return: interval_compound<P>
  - name: justify_interval
    description: >-
      An equal interval with less than 24 hours and 30 days, and one sign for all its parts.
    impls:
      - args:
          - name: x
            value: interval_compound<P>
        return: interval_compound<P>
  - name: timestamp_difference
    description: >-
      The days and time from start to end, negative if end is earlier.
    impls:
      - args:
          - name: end
            value: precision_timestamp<P>
          - name: start
            value: precision_timestamp<P>
        return: interval_compound<P>
      - args:
          - name: end
            value: precision_timestamp_tz<P>
          - name: start
            value: precision_timestamp_tz<P>
        return: interval_compound<P>
  - name: age
    description: >-
      The months, days and time from start to end, found field by field. A borrowed month is as long
      as that of the earlier timestamp.
    impls:
      - args:
          - name: end
            value: precision_timestamp<P>
          - name: start
            value: precision_timestamp<P>
        return: interval_compound<P>
      - args:
          - name: end
            value: precision_timestamp_tz<P>
          - name: start
            value: precision_timestamp_tz<P>
        return: interval_compound<P>
  - name: units_crossed
    description: >-
      How many starts of a unit lie after start and not after end, in UTC. Weeks are the whole ones
      between the two dates.
    impls:
      - args:
          - name: unit
            options: [MILLENNIUM, CENTURY, DECADE, YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE,
              SECOND, MILLISECOND, MICROSECOND, NANOSECOND]
          - name: start
            value: precision_timestamp<P>
          - name: end
            value: precision_timestamp<P>
        return: i64
      - args:
          - name: unit
            options: [MILLENNIUM, CENTURY, DECADE, YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE,
              SECOND, MILLISECOND, MICROSECOND, NANOSECOND]
          - name: start
            value: precision_timestamp_tz<P>
          - name: end
            value: precision_timestamp_tz<P>
        return: i64
  - name: units_elapsed
    description: >-
      How many whole units have passed from start to end, in UTC.
    impls:
      - args:
          - name: unit
            options: [MILLENNIUM, CENTURY, DECADE, YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE,
              SECOND, MILLISECOND, MICROSECOND, NANOSECOND]
          - name: start
            value: precision_timestamp<P>
          - name: end
            value: precision_timestamp<P>
        return: i64
      - args:
          - name: unit
            options: [MILLENNIUM, CENTURY, DECADE, YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE,
              SECOND, MILLISECOND, MICROSECOND, NANOSECOND]
          - name: start
            value: precision_timestamp_tz<P>
          - name: end
            value: precision_timestamp_tz<P>
        return: i64
  - name: make_date
    description: >-
      The date with these fields. The year -1 is 1 BC.
    impls:
      - args:
          - name: year
            value: i32
          - name: month
            value: i32
          - name: day
            value: i32
        return: date
  - name: make_time
    description: >-
      The time of day with these fields.
    impls:
      - args:
          - name: hour
            value: i32
          - name: minute
            value: i32
          - name: second
            value: fp64
        return: precision_time<6>
  - name: is_finite
    description: >-
      False for the greatest date or timestamp and for its negative, which stand for infinities in
      files.
    impls:
      - args:
          - name: x
            value: date
        return: boolean
      - args:
          - name: x
            value: precision_timestamp<P>
        return: boolean
      - args:
          - name: x
            value: precision_timestamp_tz<P>
        return: boolean
  - name: to_char
    description: >-
      A time or an interval in a template of PostgreSQL's to_char, in UTC.
    impls:
      - args:
          - name: x
            value: precision_timestamp<P>
          - name: template
            value: string
        return: string
      - args:
          - name: x
            value: precision_timestamp_tz<P>
          - name: template
            value: string
        return: string
      - args:
          - name: x
            value: interval_compound<P>
          - name: template
            value: string
        return: string
  - name: to_date
    description: >-
      The date in a text, read as PostgreSQL's to_date does.
    impls:
      - args:
          - name: x
            value: string
          - name: template
            value: string
        return: date
  - name: to_timestamp
    description: >-
      The instant in a text, read as PostgreSQL's to_timestamp does in UTC.
    impls:
      - args:
          - name: x
            value: string
          - name: template
            value: string
        return: precision_timestamp_tz<6>
  - name: add
    description: >-
      Moves an instant on by the months of an interval and then its days, each on the wall clock of
      a zone, and then by its time.
    impls:
      - args:
          - {name: x, value: precision_timestamp_tz<P>}
          - {name: y, value: interval_compound<P>}
          - {name: timezone, value: string}
        return: precision_timestamp_tz<P>
  - name: subtract
    description: >-
      Adds the negative of an interval, in a zone.
    impls:
      - args:
          - {name: x, value: precision_timestamp_tz<P>}
          - {name: y, value: interval_compound<P>}
          - {name: timezone, value: string}
        return: precision_timestamp_tz<P>
  - name: series_in_zone
    description: >-
      The list of the values of generate_series, with the step added in a zone, which must be a
      literal.
    impls:
      - args:
          - {name: start, value: precision_timestamp_tz<P>}
          - {name: stop, value: precision_timestamp_tz<P>}
          - {name: step, value: interval_compound<P>}
          - {name: timezone, value: string}
        return: list<precision_timestamp_tz?<P>>
  - name: age
    description: >-
      The age between the wall-clock times of two instants in a zone.
    impls:
      - args:
          - {name: end, value: precision_timestamp_tz<P>}
          - {name: start, value: precision_timestamp_tz<P>}
          - {name: timezone, value: string}
        return: interval_compound<P>
  - name: date_trunc
    description: >-
      The start of an instant's hour or minute, by the offset that a zone has at that instant.
    impls:
      - args:
          - {name: unit, options: [HOUR, MINUTE]}
          - {name: x, value: precision_timestamp_tz<P>}
          - {name: timezone, value: string}
        return: precision_timestamp_tz<P>
  - name: to_char
    description: >-
      An instant in a template of PostgreSQL's to_char, in a zone. The pattern TZ is refused.
    impls:
      - args:
          - {name: x, value: precision_timestamp_tz<P>}
          - {name: template, value: string}
          - {name: timezone, value: string}
        return: string
  - name: to_timestamp
    description: >-
      The instant in a text, read as PostgreSQL's to_timestamp does in a zone.
    impls:
      - args:
          - {name: x, value: string}
          - {name: template, value: string}
          - {name: timezone, value: string}
        return: precision_timestamp_tz<6>
  - name: timestamp_text
    description: >-
      An instant in a zone and with its offset, as PostgreSQL writes it in a cast to text or in JSON.
    impls:
      - args:
          - {name: form, options: [SQL, JSON]}
          - {name: x, value: precision_timestamp_tz<P>}
          - {name: timezone, value: string}
        return: string
  - name: with_offset
    description: >-
      The text of a timestamp that has no zone, followed by the offset that a zone has at that
      wall-clock time. Any other text stays as it is.
    impls:
      - args:
          - {name: x, value: string}
          - {name: timezone, value: string}
        return: string
  - name: add_days
    description: >-
      The date that is a number of days later, or earlier if the number is negative.
    impls:
      - args:
          - name: x
            value: date
          - name: days
            value: i32
        return: date
  - name: days_between
    description: >-
      The number of days from start to end, negative if end is earlier.
    impls:
      - args:
          - name: end
            value: date
          - name: start
            value: date
        return: i32
  - name: add
    description: >-
      The standard's add of floats, with a choice of what a result that is too large becomes:
      infinity, an error or the greatest float.
    impls:
      - args:
          - {name: x, value: fp32}
          - {name: y, value: fp32}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp32
      - args:
          - {name: x, value: fp64}
          - {name: y, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp64
  - name: subtract
    description: >-
      The standard's subtract of floats, with a choice of what a result that is too large becomes:
      infinity, an error or the greatest float.
    impls:
      - args:
          - {name: x, value: fp32}
          - {name: y, value: fp32}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp32
      - args:
          - {name: x, value: fp64}
          - {name: y, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp64
  - name: multiply
    description: >-
      The standard's multiply of floats, with a choice of what a result that is too large becomes:
      infinity, an error or the greatest float.
    impls:
      - args:
          - {name: x, value: fp32}
          - {name: y, value: fp32}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp32
      - args:
          - {name: x, value: fp64}
          - {name: y, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp64
  - name: divide
    description: >-
      The standard's divide of floats, with the same choice.
    impls:
      - args:
          - {name: x, value: fp32}
          - {name: y, value: fp32}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
          on_division_by_zero: {values: [ERROR, "NULL", IEEE, LIMIT]}
        return: fp32
      - args:
          - {name: x, value: fp64}
          - {name: y, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
          on_division_by_zero: {values: [ERROR, "NULL", IEEE, LIMIT]}
        return: fp64
  - name: power
    description: >-
      The standard's power of doubles, with the same choice.
    impls:
      - args:
          - {name: x, value: fp64}
          - {name: y, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp64
  - name: exp
    description: >-
      The standard's exp of a double, with the same choice.
    impls:
      - args:
          - {name: x, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp64
  - name: degrees
    description: >-
      The standard's degrees of a double, with the same choice.
    impls:
      - args:
          - {name: x, value: fp64}
        options:
          overflow: {values: [SILENT, ERROR, SATURATE]}
        return: fp64
  - name: modulus
    description: >-
      The remainder of floats, which has the sign of x.
    impls:
      - args:
          - {name: x, value: fp32}
          - {name: y, value: fp32}
        options:
          division_type: {values: [TRUNCATE]}
          on_domain_error: {values: [ERROR, "NULL", NAN]}
        return: fp32
      - args:
          - {name: x, value: fp64}
          - {name: y, value: fp64}
        options:
          division_type: {values: [TRUNCATE]}
          on_domain_error: {values: [ERROR, "NULL", NAN]}
        return: fp64
  - name: div
    description: >-
      The whole part of a quotient.
    impls:
      - args:
          - {name: x, value: "decimal<P1,S1>"}
          - {name: y, value: "decimal<P2,S2>"}
        return: |-
          precision = max(min(P1 - S1 + S2, 38), 1)
          decimal<precision,0>
  - name: cbrt
    description: >-
      The cube root.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: check_row_count
    description: The count of a LIMIT or an OFFSET, or an error if it is negative.
    impls:
      - args:
          - {name: count, value: i64}
        return: i64
  - name: gcd
    description: >-
      The greatest common divisor, which is never negative.
    impls:
      - args:
          - {name: x, value: i32}
          - {name: y, value: i32}
        return: i32
      - args:
          - {name: x, value: i64}
          - {name: y, value: i64}
        return: i64
  - name: lcm
    description: >-
      The least common multiple, which is never negative.
    impls:
      - args:
          - {name: x, value: i32}
          - {name: y, value: i32}
        return: i32
      - args:
          - {name: x, value: i64}
          - {name: y, value: i64}
        return: i64
  - name: width_bucket
    description: >-
      Which of some equal buckets between two bounds holds x, counting from 1. It is 0 before the
      first bound, and one more than the count from the second on.
    impls:
      - args:
          - {name: x, value: fp64}
          - {name: first, value: fp64}
          - {name: last, value: fp64}
          - {name: count, value: i32}
        return: i32
      - args:
          - {name: x, value: "decimal<P,S>"}
          - {name: first, value: "decimal<P,S>"}
          - {name: last, value: "decimal<P,S>"}
          - {name: count, value: i32}
        return: i32
  - name: sind
    description: >-
      The sine of an angle in degrees.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: cosd
    description: >-
      The cosine of an angle in degrees.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: tand
    description: >-
      The tangent of an angle in degrees.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: cotd
    description: >-
      The cotangent of an angle in degrees.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: asind
    description: >-
      The inverse sine, in degrees.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: acosd
    description: >-
      The inverse cosine, in degrees.
    impls:
      - args:
          - {name: x, value: fp64}
        return: fp64
  - name: random
    description: >-
      A number from 0 up to but not including 1, drawn anew for each call in each row.
    impls:
      - args: []
        return: fp64
  - name: bit_count
    description: >-
      The number of bits that are set, in two's complement.
    impls:
      - args:
          - {name: x, value: i8}
        return: i32
      - args:
          - {name: x, value: i16}
        return: i32
      - args:
          - {name: x, value: i32}
        return: i32
      - args:
          - {name: x, value: i64}
        return: i32
  - name: to_bin
    description: >-
      The digits in base 2, of a negative number in two's complement.
    impls:
      - args:
          - {name: x, value: i32}
        return: string
      - args:
          - {name: x, value: i64}
        return: string
  - name: to_oct
    description: >-
      The digits in base 8, of a negative number in two's complement.
    impls:
      - args:
          - {name: x, value: i32}
        return: string
      - args:
          - {name: x, value: i64}
        return: string
  - name: to_hex
    description: >-
      The digits in base 16, of a negative number in two's complement.
    impls:
      - args:
          - {name: x, value: i32}
        return: string
      - args:
          - {name: x, value: i64}
        return: string
  - name: format_number
    description: >-
      A number in a picture of PostgreSQL's to_char, in the C locale.
    impls:
      - args:
          - {name: x, value: "decimal<P,S>"}
          - {name: picture, value: string}
        return: string
      - args:
          - {name: x, value: fp32}
          - {name: picture, value: string}
        return: string
      - args:
          - {name: x, value: fp64}
          - {name: picture, value: string}
        return: string
  - name: concat
    description: >-
      Binary values, one after another.
    impls:
      - args:
          - {name: input, value: binary}
        variadic: {min: 1}
        return: binary
  - name: octet_length
    description: >-
      The number of bytes.
    impls:
      - args:
          - {name: input, value: binary}
        return: i64
  - name: format
    description: >-
      PostgreSQL's format: the first argument, with the others filled in for %s, %I and %L. It is
      NULL only if the first is.
    impls:
      - args:
          - {name: input, value: string}
        variadic: {min: 1}
        return: string
  - name: overlay
    description: >-
      The characters before a start that counts from 1, the replacement, and those from start +
      length on.
    impls:
      - args:
          - {name: input, value: string}
          - {name: replacement, value: string}
          - {name: start, value: i32}
          - {name: length, value: i32}
        return: string
  - name: translate
    description: >-
      Replaces each character of from by the one at its place in to, or drops it if there is none.
    impls:
      - args:
          - {name: input, value: string}
          - {name: from, value: string}
          - {name: to, value: string}
        return: string
  - name: string_to_array
    description: >-
      The fields that a delimiter separates, of which an empty input has none. A NULL delimiter
      separates every character, and a field that equals null_text is NULL.
    impls:
      - args:
          - {name: input, value: string}
          - {name: delimiter, value: string}
          - {name: null_text, value: string}
        nullability: DECLARED_OUTPUT
        return: list?<string?>
  - name: ascii
    description: >-
      The code point of the first character, or 0 for an empty string.
    impls:
      - args:
          - {name: input, value: string}
        return: i32
  - name: chr
    description: >-
      The character with a code point above 0.
    impls:
      - args:
          - {name: code, value: i32}
        return: string
  - name: levenshtein
    description: >-
      The fewest characters to insert, delete or replace to turn one string into another. Each may
      have 16,384.
    impls:
      - args:
          - {name: source, value: string}
          - {name: target, value: string}
        return: i32
  - name: quote_ident
    description: >-
      The input as a name in PostgreSQL's SQL, in double quotes if it needs them.
    impls:
      - args:
          - {name: input, value: string}
        return: string
  - name: quote_literal
    description: >-
      The input as a literal in PostgreSQL's SQL.
    impls:
      - args:
          - {name: input, value: string}
        return: string
  - name: encode
    description: >-
      Bytes as text, as PostgreSQL's encode writes them; or, for UTF8, the text that they are.
    impls:
      - args:
          - {name: format, options: [HEX, BASE64, ESCAPE, UTF8]}
          - {name: input, value: binary}
        return: string
  - name: decode
    description: >-
      The inverse of encode.
    impls:
      - args:
          - {name: format, options: [HEX, BASE64, ESCAPE, UTF8]}
          - {name: input, value: string}
        return: binary
  - name: digest
    description: >-
      The hash of some bytes.
    impls:
      - args:
          - {name: algorithm, options: [MD5, SHA1, SHA224, SHA256, SHA384, SHA512]}
          - {name: input, value: binary}
        return: binary
  - name: regexp_like
    description: >-
      Whether a regular expression matches anywhere. The option syntax chooses how the pattern is
      read and which match wins.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        return: boolean
  - name: regexp_match
    description: >-
      The groups of the first match, or the match if it has none. NULL if there is no match.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        nullability: DECLARED_OUTPUT
        return: list?<string?>
  - name: regexp_match_substring
    description: >-
      The standard's, in any syntax. Without a match it is NULL, but empty for RE2. For POSTGRES,
      group 1 of a pattern without groups is the match.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
          - {name: position, value: i64}
          - {name: occurrence, value: i64}
          - {name: group, value: i64}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: regexp_match_substring_all
    description: >-
      The standard's, in any syntax.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
          - {name: position, value: i64}
          - {name: group, value: i64}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        return: list<string?>
  - name: regexp_strpos
    description: >-
      The standard's, in any syntax, for any group, and for the position after it if asked.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
          - {name: position, value: i64}
          - {name: occurrence, value: i64}
          - {name: after, value: boolean}
          - {name: group, value: i64}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        return: i64
  - name: regexp_count_substring
    description: >-
      The standard's, in any syntax.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
          - {name: position, value: i64}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        return: i64
  - name: regexp_replace
    description: >-
      The standard's, in any syntax.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
          - {name: replacement, value: string}
          - {name: position, value: i64}
          - {name: occurrence, value: i64}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        return: string
  - name: regexp_string_split
    description: >-
      The standard's, in any syntax.
    impls:
      - args:
          - {name: input, value: string}
          - {name: pattern, value: string}
        options:
          syntax: {values: [ICU, POSTGRES, RE2]}
        return: list<string>
  - name: similar_to_regexp
    description: >-
      A pattern of SQL's SIMILAR TO as a regular expression in the syntax POSTGRES. The escape is
      one character or none.
    impls:
      - args:
          - {name: pattern, value: string}
          - {name: escape, value: string}
        return: string
  - name: split_part
    description: >-
      One of the fields that a delimiter separates, or an empty string if there are too few. Fields
      count from 1, or from -1 at the end; 0 is an error. An empty delimiter separates nothing.
    impls:
      - args:
          - name: input
            value: string
          - name: delimiter
            value: string
          - name: field
            value: i32
        return: string
  - name: negate
    description: >-
      A decimal with its sign reversed.
    impls:
      - args:
          - name: x
            value: decimal<P,S>
        return: decimal<P,S>
  - name: sign
    description: >-
      -1, 0 or 1, as a decimal is negative, zero or positive.
    impls:
      - args:
          - name: x
            value: decimal<P,S>
        return: decimal<1,0>
  - name: element_at
    description: >-
      The element of a list at a position that counts from 1, or from the end if it is negative;
      or the value of a map's last entry with a key. NULL if there is none.
    impls:
      - args:
          - name: elements
            value: list<any1>
          - name: position
            value: i64
        nullability: DECLARED_OUTPUT
        return: any1?
      - args:
          - name: entries
            value: map<any1,any2>
          - name: key
            value: any1
        nullability: DECLARED_OUTPUT
        return: any2?
  - name: cardinality
    description: >-
      The number of a map's entries.
    impls:
      - args:
          - name: entries
            value: map<any1,any2>
        return: i64
  - name: list_slice
    description: >-
      The elements from the first position to the last, both included. Positions count from 1,
      or from the end if negative, and are cut to the list.
    impls:
      - args:
          - name: input
            value: list<any1>
          - name: first
            value: i64
          - name: last
            value: i64
        return: list<any1>
  - name: list_concat
    description: >-
      The elements of both lists. A null list counts as empty, unless both are null.
    impls:
      - args:
          - name: left
            value: list<any1>
          - name: right
            value: list<any1>
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: list_join
    description: The strings that are not null, joined by the separator.
    impls:
      - args:
          - name: input
            value: list<string?>
          - name: separator
            value: string
        return: string
      - args:
          - name: input
            value: list<binary?>
          - name: separator
            value: binary
        return: binary
  - name: map_entries
    description: The entries of a map, in order.
    impls:
      - args:
          - name: input
            value: map<any1, any2>
        return: list<struct<any1, any2>>
  - name: map_from_entries
    description: The map of these keys and values. A NULL key is an error.
    impls:
      - args:
          - name: entries
            value: list<struct<any1, any2>>
        return: map<any1, any2>
  - name: json_check
    description: The text itself, or an error if it is not JSON.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_valid
    description: >-
      Whether the text is JSON. Every other function of JSON fails on text that is not.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: boolean?
  - name: json_get
    description: >-
      The last member of an object with that name, or the element of an array at that index,
      counted from 0 or, if negative, from the end. A list is a run of steps, each a name or the
      text of an index. Null if there is no such value.
    impls:
      - args:
          - name: json
            value: string
          - name: name
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
      - args:
          - name: json
            value: string
          - name: index
            value: i64
        nullability: DECLARED_OUTPUT
        return: string?
      - args:
          - name: json
            value: string
          - name: steps
            value: list<string?>
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_path
    description: >-
      The values that an SQL/JSON path of names, subscripts and wildcards matches. In strict
      mode a missing value is no error, and only gives no match.
    impls:
      - args:
          - name: json
            value: string
          - name: path
            value: string
        nullability: DECLARED_OUTPUT
        return: list?<string?>
  - name: json_text
    description: The text of a string, null for null, and any other value as it is.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_typeof
    description: One of object, array, string, number, boolean and null.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_array_length
    description: The number of elements, or an error for anything but an array.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: json_elements
    description: The elements, or an error for anything but an array.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: list?<string?>
  - name: json_keys
    description: The names, as JSON strings, or an error for anything but an object.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: list?<string?>
  - name: json_values
    description: The value of each name, or an error for anything but an object.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: list?<string?>
  - name: json_compact
    description: The JSON without white space between its tokens.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_normalize
    description: The JSON as PostgreSQL writes a jsonb.
    impls:
      - args:
          - name: json
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_quote
    description: The text as a JSON string.
    impls:
      - args:
          - name: text
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: json_quote_key
    description: The text as a JSON string, or an error if it is null.
    impls:
      - args:
          - name: text
            value: string
        nullability: DECLARED_OUTPUT
        return: string?
  - name: map_keys
    description: >-
      A map's keys, in the order of its entries.
    impls:
      - args:
          - name: entries
            value: map<any1,any2>
        return: list<any1>
  - name: map_values
    description: >-
      A map's values, in the order of its entries.
    impls:
      - args:
          - name: entries
            value: map<any1,any2>
        return: list<any2>
  # What the standard cannot say of a window function. The first argument of each of these is the
  # window function's call, or another of these, and the result is that of the call so changed.
  - name: window_filter
    description: >-
      An aggregate reads only the rows for which the condition is true.
    impls:
      - args:
          - name: call
            value: any1
          - name: condition
            value: boolean
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_ignore_nulls
    description: >-
      lag, lead, first_value, last_value or nth_value counts only the rows whose value is not NULL.
    impls:
      - args:
          - name: call
            value: any1
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_groups
    description: >-
      The bounds, of the type ROWS, count groups of peers.
    impls:
      - args:
          - name: call
            value: any1
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_exclude_current_row
    description: >-
      The frame lacks the current row.
    impls:
      - args:
          - name: call
            value: any1
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_exclude_group
    description: >-
      The frame lacks the current row and its peers.
    impls:
      - args:
          - name: call
            value: any1
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_exclude_ties
    description: >-
      The frame lacks the current row's peers, but not that row.
    impls:
      - args:
          - name: call
            value: any1
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_range_start
    description: >-
      In place of its lower bound, the frame starts at the first row whose key does not precede the
      current row's limit, or at its first peer if the limit is NULL. The key must be in the order
      of the call's only sort field.
    impls:
      - args:
          - name: call
            value: any1
          - name: key
            value: any2
          - name: limit
            value: any2
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: window_range_end
    description: >-
      In place of its upper bound, the frame ends at the last row whose key does not follow the
      current row's limit, or at its last peer if the limit is NULL.
    impls:
      - args:
          - name: call
            value: any1
          - name: key
            value: any2
          - name: limit
            value: any2
        nullability: DECLARED_OUTPUT
        return: any1?
aggregate_functions:
  - name: min
    description: >-
      The least value. Strings compare byte by byte, nested values part by part, and false is
      less than true.
    impls:
      - args:
          - name: x
            value: string
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: string?
        return: string?
      - args:
          - name: x
            value: binary
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: binary?
      - args:
          - name: x
            value: boolean
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: boolean?
        return: boolean?
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: any1?
        return: any1?
  - name: max
    description: >-
      The greatest value. Strings compare byte by byte, nested values part by part, and false is
      less than true.
    impls:
      - args:
          - name: x
            value: string
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: string?
        return: string?
      - args:
          - name: x
            value: binary
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: binary?
      - args:
          - name: x
            value: boolean
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: boolean?
        return: boolean?
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: any1?
        return: any1?
  - name: avg
    description: >-
      The mean of integers, with its fraction.
    impls:
      - args:
          - name: x
            value: i8
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: struct<decimal<38,0>,i64>
        return: fp64?
      - args:
          - name: x
            value: i16
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: struct<decimal<38,0>,i64>
        return: fp64?
      - args:
          - name: x
            value: i32
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: struct<decimal<38,0>,i64>
        return: fp64?
      - args:
          - name: x
            value: i64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: struct<decimal<38,0>,i64>
        return: fp64?
  - name: bit_and
    description: The bits that are set in all values.
    impls:
      - args:
          - name: x
            value: i8
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i8?
        return: i8?
      - args:
          - name: x
            value: i16
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i16?
        return: i16?
      - args:
          - name: x
            value: i32
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i32?
        return: i32?
      - args:
          - name: x
            value: i64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i64?
        return: i64?
  - name: bit_or
    description: The bits that are set in any value.
    impls:
      - args:
          - name: x
            value: i8
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i8?
        return: i8?
      - args:
          - name: x
            value: i16
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i16?
        return: i16?
      - args:
          - name: x
            value: i32
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i32?
        return: i32?
      - args:
          - name: x
            value: i64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i64?
        return: i64?
  - name: bit_xor
    description: The bits that are set in an odd number of the values.
    impls:
      - args:
          - name: x
            value: i8
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i8?
        return: i8?
      - args:
          - name: x
            value: i16
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i16?
        return: i16?
      - args:
          - name: x
            value: i32
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i32?
        return: i32?
      - args:
          - name: x
            value: i64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: i64?
        return: i64?
  - name: covariance
    description: The covariance over the rows in which neither value is null.
    impls:
      - args:
          - name: distribution
            options: [SAMPLE, POPULATION]
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_avgx
    description: The mean of x, over the rows in which neither value is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_avgy
    description: The mean of y, over the rows in which neither value is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_sxx
    description: >-
      The sum of the squared deviations of x, over the rows in which neither value is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_syy
    description: >-
      The sum of the squared deviations of y, over the rows in which neither value is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_sxy
    description: >-
      The sum of the products of the deviations of x and y, over the rows in which neither value
      is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_slope
    description: >-
      The slope of the least-squares line, over the rows in which neither value is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_intercept
    description: >-
      The y at x = 0 of the least-squares line, over the rows in which neither value is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: regr_r2
    description: >-
      The square of the correlation, or 1 if only x varies, over the rows in which neither value
      is null.
    impls:
      - args:
          - name: "y"
            value: fp64
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        decomposable: MANY
        intermediate: binary?
        return: fp64?
  - name: percentile_disc
    description: >-
      The first value that has this fraction of the values at or before it. Nulls are skipped.
      The values ascend, unless the call is sorted by them descending.
    impls:
      - args:
          - name: x
            value: any1
          - name: fraction
            value: fp64
            constant: true
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: any1?
      - args:
          - name: x
            value: any1
          - name: fractions
            value: list<fp64?>
            constant: true
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: struct<binary?, boolean?>
        return: list?<any1?>
  - name: percentile_cont
    description: >-
      The value this fraction of the way from the first value to the last, interpolated between
      its neighbours, in the order of percentile_disc. Numbers give fp64. Times, timestamps and
      intervals keep their type.
    impls:
      - args:
          - name: x
            value: any1
          - name: fraction
            value: fp64
            constant: true
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: struct<binary?, i64>
        return: any2?
      - args:
          - name: x
            value: any1
          - name: fractions
            value: list<fp64?>
            constant: true
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: struct<binary?, i64, boolean?>
        return: list?<any2?>
  - name: mode
    description: The first of the most frequent values, in the order of percentile_disc.
    impls:
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: any1?
  - name: array_agg
    description: A list of the values, with their nulls. Null for no rows.
    impls:
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: list?<any1?>
  - name: string_agg
    description: The binaries that are not null, joined by the separator.
    impls:
      - args:
          - name: input
            value: binary
          - name: separator
            value: binary
            constant: true
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: binary?
  - name: first
    description: The value of the first row, even if it is null.
    impls:
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: any1?
  - name: last
    description: The value of the last row, even if it is null.
    impls:
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: any1?
  - name: min_by
    description: The value, even if it is null, of a row with the least key that is not null.
    impls:
      - args:
          - name: x
            value: any1
          - name: key
            value: any2
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: any1?
  - name: max_by
    description: >-
      The value, even if it is null, of a row with the greatest key that is not null.
    impls:
      - args:
          - name: x
            value: any1
          - name: key
            value: any2
        nullability: DECLARED_OUTPUT
        ordered: true
        decomposable: MANY
        intermediate: binary?
        return: any1?
