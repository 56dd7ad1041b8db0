%YAML 1.2
---
# Spark's functions of numbers, where they differ from the standard's.
#
# on_error: NULL makes every failure a NULL. The standard's add, subtract, multiply, divide and
# modulus of integers and decimals take it too, and so does factorial.
# float_digits names the digits that stand for a float: those of Java 17, or of Java 19 and later.
# A decimal result has the type that the call declares.
urn: extension:dev.narrows:functions_spark_number
scalar_functions:
  - name: spark_divide
    description: >-
      The quotient. A zero divisor is a failure, even for NaN.
    impls:
      - args: [{name: left, value: fp64}, {name: right, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_div
    description: >-
      The whole quotient. One that needs more than 39 digits is always an error.
    impls:
      - args: [{name: left, value: "decimal<P,S>"}, {name: right, value: "decimal<P2,S2>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: decimal?<38,0>
  - name: spark_remainder
    description: >-
      What spark_div leaves, with the sign of the dividend.
    impls:
      - args: [{name: left, value: "decimal<P,S>"}, {name: right, value: "decimal<P2,S2>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: decimal?<P,S>
  - name: spark_pmod
    description: >-
      The remainder, or if that is negative the remainder of its sum with the divisor.
    impls:
      - args: [{name: left, value: i8}, {name: right, value: i8}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: i8?
      - args: [{name: left, value: i16}, {name: right, value: i16}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: i16?
      - args: [{name: left, value: i32}, {name: right, value: i32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: i32?
      - args: [{name: left, value: i64}, {name: right, value: i64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: i64?
      - args: [{name: left, value: fp32}, {name: right, value: fp32}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: fp32?
      - args: [{name: left, value: fp64}, {name: right, value: fp64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: fp64?
      - args: [{name: left, value: "decimal<P,S>"}, {name: right, value: "decimal<P2,S2>"}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: decimal?<P,S>
  - name: spark_add
    description: >-
      The sum.
    impls:
      - args: [{name: left, value: interval_year}, {name: right, value: interval_year}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: left, value: interval_day<P>}, {name: right, value: interval_day<P>}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<P>
  - name: spark_subtract
    description: >-
      The difference.
    impls:
      - args: [{name: left, value: interval_year}, {name: right, value: interval_year}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: left, value: interval_day<P>}, {name: right, value: interval_day<P>}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: interval_day?<P>
  - name: spark_negate
    description: >-
      The value with the other sign. A decimal of more than 34 significant digits is refused.
    impls:
      - args: [{name: value, value: interval_year}]
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: value, value: interval_day<P>}]
        nullability: DECLARED_OUTPUT
        return: interval_day?<P>
      - args: [{name: value, value: "decimal<P,S>"}]
        nullability: DECLARED_OUTPUT
        return: decimal?<P,S>
  - name: spark_abs
    description: >-
      The value, or spark_negate of it if it is negative.
    impls:
      - args: [{name: value, value: interval_year}]
        nullability: DECLARED_OUTPUT
        return: interval_year?
      - args: [{name: value, value: interval_day<P>}]
        nullability: DECLARED_OUTPUT
        return: interval_day?<P>
      - args: [{name: value, value: "decimal<P,S>"}]
        nullability: DECLARED_OUTPUT
        return: decimal?<P,S>
  - name: spark_unscaled
    description: >-
      The unscaled value of a decimal of up to 18 digits, or the months or ticks of an interval.
    impls:
      - args: [{name: value, value: "decimal<P,S>"}]
        nullability: DECLARED_OUTPUT
        return: i64?
      - args: [{name: value, value: interval_year}]
        nullability: DECLARED_OUTPUT
        return: i32?
      - args: [{name: value, value: interval_day<P>}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_make_decimal
    description: >-
      The decimal with this unscaled value.
    impls:
      - args: [{name: value, value: i64}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: decimal?<38,0>
  - name: spark_cast
    description: >-
      Spark's cast to the type that the call declares. It takes an integer, float, decimal or string
      to an integer; a float or string to a float or decimal; a float, decimal or binary to a
      string; a string to a boolean; and an integer to a binary. The LEGACY rules wrap an integer,
      and drop the fraction of a string. A binary that is not UTF-8 is an error.
    impls:
      - args: [{name: value, value: any1}]
        options:
          rules: {values: [ANSI, LEGACY]}
          on_error: {values: [ERROR, "NULL"]}
          float_digits: {values: [SHORTEST, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: any2?
  - name: spark_show
    description: >-
      The bytes in hexadecimal, with spaces between them and brackets around them.
    impls:
      - args: [{name: value, value: binary}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_round
    description: >-
      Rounds the digits that Java prints for the value as a double.
    impls:
      - args: [{name: value, value: fp32}, {name: places, value: i32}]
        options:
          rounding: {values: [TIE_AWAY_FROM_ZERO, TIE_TO_EVEN]}
          float_digits: {values: [SHORTEST, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: fp32?
      - args: [{name: value, value: fp64}, {name: places, value: i32}]
        options:
          rounding: {values: [TIE_AWAY_FROM_ZERO, TIE_TO_EVEN]}
          float_digits: {values: [SHORTEST, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_exp
    description: >-
      Java's StrictMath.exp.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_expm1
    description: >-
      Java's StrictMath.expm1.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_cbrt
    description: >-
      Java's StrictMath.cbrt.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_sinh
    description: >-
      Java's StrictMath.sinh.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_cosh
    description: >-
      Java's StrictMath.cosh.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_tanh
    description: >-
      Java's StrictMath.tanh.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_power
    description: >-
      Java's StrictMath.pow.
    impls:
      - args: [{name: base, value: fp64}, {name: exponent, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_ln
    description: >-
      Java's StrictMath.log, or NULL at 0 and below.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_log2
    description: >-
      The logarithm to base 2, or NULL at 0 and below.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_log10
    description: >-
      Java's StrictMath.log10, or NULL at 0 and below.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_log1p
    description: >-
      Java's StrictMath.log1p, or NULL at -1 and below.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_log
    description: >-
      The spark_ln of the value divided by that of the base.
    impls:
      - args: [{name: base, value: fp64}, {name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_cot
    description: >-
      The reciprocal of the tangent.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_sec
    description: >-
      The reciprocal of the cosine.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_csc
    description: >-
      The reciprocal of the sine.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_atan2
    description: >-
      The angle of a point. The sign of a zero is ignored.
    impls:
      - args: [{name: rise, value: fp64}, {name: run, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_hypot
    description: >-
      Java's Math.hypot.
    impls:
      - args: [{name: left, value: fp64}, {name: right, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_degrees
    description: >-
      Java's Math.toDegrees.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_asinh
    description: >-
      The inverse hyperbolic sine, by the formula of Spark 4.1 or of 4.2.
    impls:
      - args: [{name: value, value: fp64}]
        options:
          formula: {values: [DEFINITION, BY_RANGE]}
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_acosh
    description: >-
      The inverse hyperbolic cosine, by the formula of Spark 4.1 or of 4.2.
    impls:
      - args: [{name: value, value: fp64}]
        options:
          formula: {values: [DEFINITION, BY_RANGE]}
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_atanh
    description: >-
      The inverse hyperbolic tangent.
    impls:
      - args: [{name: value, value: fp64}]
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_width_bucket
    description: >-
      Which of some equal buckets holds the value, counted from 1. NULL if there are none.
    impls:
      - args:
          - {name: value, value: fp64}
          - {name: first, value: fp64}
          - {name: last, value: fp64}
          - {name: count, value: i64}
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_bit_get
    description: >-
      The bit at a position, counted from 0 at the lowest. One outside the type is an error.
    impls:
      - args: [{name: value, value: i8}, {name: position, value: i32}]
        nullability: DECLARED_OUTPUT
        return: i8?
      - args: [{name: value, value: i16}, {name: position, value: i32}]
        nullability: DECLARED_OUTPUT
        return: i16?
      - args: [{name: value, value: i32}, {name: position, value: i32}]
        nullability: DECLARED_OUTPUT
        return: i32?
      - args: [{name: value, value: i64}, {name: position, value: i32}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_bitmap_bucket_number
    description: >-
      Which bitmap of 32,768 bits has the bit for the value.
    impls:
      - args: [{name: value, value: i64}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_bitmap_bit_position
    description: >-
      Which bit of its bitmap stands for the value.
    impls:
      - args: [{name: value, value: i64}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_bitmap_count
    description: >-
      The number of bits that are set.
    impls:
      - args: [{name: value, value: binary}]
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_conv
    description: >-
      An unsigned number of 64 bits in another base, or a signed one if that base is negative. NULL
      for a base outside 2 to 36.
    impls:
      - args: [{name: number, value: string}, {name: from, value: i32}, {name: to, value: i32}]
        options:
          overflow: {values: [ERROR, SATURATE]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_raise_error
    description: >-
      Fails for every row.
    impls:
      - args: [{name: condition, value: string}]
        nullability: DECLARED_OUTPUT
        return: boolean?
  - name: spark_hash
    description: >-
      Spark's Murmur3 hash. Each part of a nested value is seeded with the hash of those before it,
      and the hash of NULL is the seed.
    impls:
      - args: [{name: value, value: any1}, {name: seed, value: i32}]
        nullability: DECLARED_OUTPUT
        return: i32?
  - name: spark_xxhash64
    description: >-
      As spark_hash, but by XXH64.
    impls:
      - args: [{name: value, value: any1}, {name: seed, value: i64}]
        nullability: DECLARED_OUTPUT
        return: i64?
