%YAML 1.2
---
urn: extension:dev.narrows:functions_spark_aggregate
scalar_functions:
  - name: spark_row_position
    description: >-
      A number that rises, with gaps, in the order of the rows.
    impls:
      - args: []
        deterministic: false
        return: i64
  - name: spark_unsettled
    description: >-
      Fails for true, and gives false otherwise. It guards the results that depend on Spark's plan.
    impls:
      - args:
          - name: condition
            value: boolean
        return: boolean
  - name: spark_moderate
    description: >-
      The number itself. It fails for a finite one beyond 1e70, whose powers may overflow.
    impls:
      - args:
          - name: x
            value: fp64
        return: fp64
  - name: spark_is_negative_zero
    description: >-
      Whether the number is -0.0.
    impls:
      - args:
          - name: x
            value: fp32
        return: boolean
      - args:
          - name: x
            value: fp64
        return: boolean
  - name: spark_interpolate
    description: >-
      The percentile between two values, which lie before and after that fraction of so many.
    impls:
      - args:
          - name: before
            value: fp64
          - name: after
            value: fp64
          - name: count
            value: i64
          - name: fraction
            value: fp64
        return: fp64
  - name: spark_truncate
    description: >-
      The nearest integer that is no further from zero.
    impls:
      - args:
          - name: x
            value: fp64
        return: i64
  - name: spark_months
    description: >-
      The interval of so many months.
    impls:
      - args:
          - name: x
            value: i32
        return: interval_year
  - name: spark_microseconds
    description: >-
      The interval of so many microseconds.
    impls:
      - args:
          - name: x
            value: i64
        return: interval_day<6>
  - name: spark_might_contain
    description: >-
      Whether one of Spark's serialized Bloom filters, of version 1 or 2, may hold the number.
    impls:
      - args:
          - name: filter
            value: binary
            constant: true
          - name: x
            value: i64
        return: boolean
  - name: spark_is_empty_filter
    description: >-
      Whether one of Spark's serialized Bloom filters has no bit set.
    impls:
      - args:
          - name: filter
            value: binary
        return: boolean
  - name: spark_serialize
    description: >-
      A struct as the bytes of Spark's UnsafeRow.
    impls:
      - args:
          - name: row
            value: any1
        return: binary
  - name: spark_deserialize
    description: >-
      The struct of the call's output type that the bytes of an UnsafeRow hold.
    impls:
      - args:
          - name: row
            value: binary
        return: any
  - name: spark_in_set_order
    description: >-
      Distinct values in the order of Spark's hash table, for the types that spark_collect_set names.
      Others keep their order. The table is sized for that many values.
    impls:
      - args:
          - name: values
            value: list<any1>
          - name: size
            value: i64
        return: list<any1>
aggregate_functions:
  - name: spark_unscaled_avg
    description: >-
      The average of the decimals' digits, read as integers.
    impls:
      - args:
          - name: x
            value: "DECIMAL<P, S>"
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_squares
    description: >-
      The sum of the squared deviations from the mean.
    impls:
      - args:
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_central_moment
    description: >-
      The sum of the second, third or fourth powers of the deviations from the mean.
    impls:
      - args:
          - name: x
            value: fp64
          - name: power
            value: i32
            constant: true
        nullability: DECLARED_OUTPUT
        return: fp64?
  - name: spark_moments
    description: >-
      The count, the mean and the sum of the squared deviations, all zero for no rows. It takes
      values, or merges the results for parts of them.
    impls:
      - args:
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        return: "struct<fp64, fp64, fp64>"
      - args:
          - name: count
            value: fp64
          - name: mean
            value: fp64
          - name: squares
            value: fp64
        nullability: DECLARED_OUTPUT
        return: "struct<fp64, fp64, fp64>"
  - name: spark_higher_moments
    description: >-
      The same as spark_moments, with the sums of the third and fourth powers too.
    impls:
      - args:
          - name: x
            value: fp64
        nullability: DECLARED_OUTPUT
        return: "struct<fp64, fp64, fp64, fp64, fp64>"
      - args:
          - name: count
            value: fp64
          - name: mean
            value: fp64
          - name: squares
            value: fp64
          - name: cubes
            value: fp64
          - name: fourths
            value: fp64
        nullability: DECLARED_OUTPUT
        return: "struct<fp64, fp64, fp64, fp64, fp64>"
  - name: spark_joint_moments
    description: >-
      The same as spark_moments, for pairs that have both values, with the sum of the products of
      their deviations.
    impls:
      - args:
          - name: x
            value: fp64
          - name: y
            value: fp64
        nullability: DECLARED_OUTPUT
        return: "struct<fp64, fp64, fp64, fp64, fp64, fp64>"
      - args:
          - name: count
            value: fp64
          - name: x_mean
            value: fp64
          - name: y_mean
            value: fp64
          - name: products
            value: fp64
          - name: x_squares
            value: fp64
          - name: y_squares
            value: fp64
        nullability: DECLARED_OUTPUT
        return: "struct<fp64, fp64, fp64, fp64, fp64, fp64>"
  - name: spark_value_at
    description: >-
      The value at a fraction of the way through the sorted values. DISCRETE is that of
      percentile_disc, and the others are those between which percentile_cont lies. A value counts
      as often as its weight says, which must be positive.
    impls:
      - args:
          - name: choice
            options: [DISCRETE, BEFORE, AFTER]
          - name: direction
            options: [ASCENDING, DESCENDING]
          - name: x
            value: any1
          - name: fraction
            value: fp64
            constant: true
        nullability: DECLARED_OUTPUT
        return: any1?
      - args:
          - name: choice
            options: [DISCRETE, BEFORE, AFTER]
          - name: direction
            options: [ASCENDING, DESCENDING]
          - name: x
            value: any1
          - name: fraction
            value: fp64
            constant: true
          - name: weight
            value: i64
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: spark_mode
    description: >-
      Of the most frequent values, the first in that direction.
    impls:
      - args:
          - name: direction
            options: [ASCENDING, DESCENDING]
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: spark_approx_count_distinct
    description: >-
      The estimate of HyperLogLog++ for the number of distinct hashes, with 2 to the power of
      index_bits registers, which is from 4 to 16. The caller gives the biases that were measured at
      some raw estimates, and the threshold of linear counting.
    impls:
      - args:
          - name: hash
            value: i64
          - name: index_bits
            value: i32
            constant: true
          - name: threshold
            value: fp64
            constant: true
          - name: estimates
            value: list<fp64>
            constant: true
          - name: biases
            value: list<fp64>
            constant: true
        nullability: DECLARED_OUTPUT
        return: i64
      - args:
          - name: registers
            value: list<i64>
          - name: index_bits
            value: i32
            constant: true
          - name: threshold
            value: fp64
            constant: true
          - name: estimates
            value: list<fp64>
            constant: true
          - name: biases
            value: list<fp64>
            constant: true
        nullability: DECLARED_OUTPUT
        return: i64
  - name: spark_registers
    description: >-
      The registers of HyperLogLog++ as Spark's buffer holds them, ten in a long. It takes hashes, or
      merges its own results, as spark_approx_count_distinct does too.
    impls:
      - args:
          - name: hash
            value: i64
          - name: index_bits
            value: i32
            constant: true
        nullability: DECLARED_OUTPUT
        return: list<i64>
      - args:
          - name: registers
            value: list<i64>
          - name: index_bits
            value: i32
            constant: true
        nullability: DECLARED_OUTPUT
        return: list<i64>
  - name: spark_bloom_filter
    description: >-
      One of Spark's serialized Bloom filters, which starts with that header. It takes numbers or
      strings, or merges filters.
    impls:
      - args:
          - name: x
            value: i64
          - name: header
            value: binary
            constant: true
        nullability: DECLARED_OUTPUT
        return: binary
      - args:
          - name: x
            value: string
          - name: header
            value: binary
            constant: true
        nullability: DECLARED_OUTPUT
        return: binary
      - args:
          - name: filter
            value: binary
          - name: header
            value: binary
            constant: true
        nullability: DECLARED_OUTPUT
        return: binary
  - name: spark_collect_set
    description: >-
      The values that are not NULL, of a call with DISTINCT. Strings, booleans, integers, dates and
      times come in the order of Spark's hash table, and others sorted.
    impls:
      - args:
          - name: x
            value: any1
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_bitmap
    description: >-
      A bitmap of 4,096 bytes with these bits set, counted from the lowest of the first byte.
    impls:
      - args:
          - name: position
            value: i64
        nullability: DECLARED_OUTPUT
        return: binary?
  - name: spark_bitmap_and
    description: >-
      The AND of bitmaps, each cut or filled with zeros to 4,096 bytes.
    impls:
      - args:
          - name: bitmap
            value: binary
        nullability: DECLARED_OUTPUT
        return: binary?
  - name: spark_bitmap_or
    description: >-
      The OR of bitmaps, each cut or filled with zeros to 4,096 bytes.
    impls:
      - args:
          - name: bitmap
            value: binary
        nullability: DECLARED_OUTPUT
        return: binary?
