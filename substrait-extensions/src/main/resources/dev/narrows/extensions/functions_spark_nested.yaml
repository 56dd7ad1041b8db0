%YAML 1.2
---
# Spark's functions of arrays and maps, where they differ from the standard's and from ours.
#
# Among elements and keys, NULL equals NULL, NaN equals NaN, and -0.0 equals 0.0.
urn: extension:dev.narrows:functions_spark_nested
scalar_functions:
  - name: spark_position_of_offset
    description: >-
      The position for element_at of an offset from 0, of which only the low 32 bits count. One
      outside the list is a failure.
    impls:
      - args:
          - {name: length, value: i64}
          - {name: offset, value: i64}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_position
    description: >-
      The position itself, which counts from 1, or from -1 at the end. 0 is always an error.
    impls:
      - args:
          - {name: length, value: i64}
          - {name: position, value: i64}
        options:
          outside: {values: [ERROR, ZERO]}
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_map_value
    description: >-
      The value of the first entry with the key, or NULL.
    impls:
      - args:
          - {name: map, value: "map<any1, any2>"}
          - {name: key, value: any1}
        nullability: DECLARED_OUTPUT
        return: any2?
  - name: spark_array_contains
    description: >-
      Whether an element equals the value. If none does and one is NULL, it is NULL.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: value, value: any1}
        nullability: DECLARED_OUTPUT
        return: boolean?
  - name: spark_array_position
    description: >-
      The position of the first element that equals the value, from 1, or 0.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: value, value: any1}
        nullability: DECLARED_OUTPUT
        return: i64?
  - name: spark_array_remove
    description: >-
      The list without the elements that equal the value.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: value, value: any1}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_array_distinct
    description: >-
      The first of equal elements.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_array_except
    description: >-
      The distinct elements of the left that the right lacks.
    impls:
      - args:
          - {name: left, value: "list<any1>"}
          - {name: right, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_array_intersect
    description: >-
      The distinct elements of the left that the right has too.
    impls:
      - args:
          - {name: left, value: "list<any1>"}
          - {name: right, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_arrays_overlap
    description: >-
      Whether they share an element other than NULL. If not, it is NULL where neither is empty and
      one holds a NULL.
    impls:
      - args:
          - {name: left, value: "list<any1>"}
          - {name: right, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: boolean?
  - name: spark_array_min
    description: >-
      The first least element other than NULL.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: spark_array_max
    description: >-
      The first greatest element other than NULL.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: any1?
  - name: spark_sort_by
    description: >-
      The list in the order of as many keys. Ties keep their order.
    impls:
      - args:
          - {name: direction, options: [ASC_NULLS_FIRST, ASC_NULLS_LAST, DESC_NULLS_FIRST, DESC_NULLS_LAST]}
          - {name: list, value: "list<any1>"}
          - {name: keys, value: "list<any2>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_require_zeros_in_order
    description: >-
      The same list of floats. It fails if 0.0 comes before -0.0, since Spark sorts those in two
      ways.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_array_reverse
    description: >-
      The elements from the last to the first.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_flatten
    description: >-
      The elements of all the lists. A NULL among the lists gives NULL.
    impls:
      - args:
          - {name: lists, value: "list<list<any1>>"}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_slice
    description: >-
      Some elements from a position. A position of 0 and a negative length are errors.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: position, value: i32}
          - {name: length, value: i32}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_repeat_element
    description: >-
      A list that holds the value, which may be NULL, so many times.
    impls:
      - args:
          - {name: value, value: any1}
          - {name: count, value: i32}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_array_insert
    description: >-
      The list with the value at a position, where -1 appends. NULLs fill the gap to a position
      outside the list.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: position, value: i32}
          - {name: value, value: any1}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_array_insert_legacy
    description: >-
      The same, except that -1 inserts before the last element.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: position, value: i32}
          - {name: value, value: any1}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_sequence
    description: >-
      Integers, dates or timestamps from a start to a stop, in steps of their own unit. A step that
      does not lead to the stop is an error.
    impls:
      - args:
          - {name: start, value: any1}
          - {name: stop, value: any1}
          - {name: step, value: i64}
        nullability: DECLARED_OUTPUT
        return: list?<any1>
  - name: spark_offsets
    description: >-
      The offsets of the elements, from 0.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
        nullability: DECLARED_OUTPUT
        return: list?<i32>
  - name: spark_zip
    description: >-
      A struct for each position, with a field for each list. NULLs lengthen the shorter lists. The
      call declares its type.
    impls:
      - args:
          - {name: lists, value: "list<any>"}
        variadic: {min: 1, parameterConsistency: INCONSISTENT}
        nullability: DECLARED_OUTPUT
        return: list?<any>
  - name: spark_zip_equal
    description: >-
      The same, but lists of different lengths are an error.
    impls:
      - args:
          - {name: lists, value: "list<any>"}
        variadic: {min: 1, parameterConsistency: INCONSISTENT}
        nullability: DECLARED_OUTPUT
        return: list?<any>
  - name: spark_map
    description: >-
      A map of the entries, or NULL if one is NULL. A NULL key is an error. With LAST, the last
      value of a key takes the place of the first. A key of -0.0 becomes 0.0 always, or only in a
      map that had equal keys.
    impls:
      - args:
          - {name: duplicates, options: [ERROR, LAST]}
          - {name: zeros, options: [ALWAYS, IF_REBUILT]}
          - {name: entries, value: "list<struct<any1, any2>>"}
        nullability: DECLARED_OUTPUT
        return: map?<any1, any2>
  - name: spark_map_zip
    description: >-
      Each key of either map, the left's first, with its first value in each.
    impls:
      - args:
          - {name: left, value: "map<any1, any2>"}
          - {name: right, value: "map<any1, any3>"}
        nullability: DECLARED_OUTPUT
        return: list?<struct<any1, any2?, any3?>>
  - name: spark_fold
    description: >-
      The last accumulator, where the lambda gives the next from an accumulator and an element. A
      NULL list counts as empty.
    impls:
      - args:
          - {name: list, value: "list<any1>"}
          - {name: first, value: any2}
          - {name: merge, value: "func<(any2, any1) -> any2>"}
        nullability: DECLARED_OUTPUT
        return: any2?
  - name: spark_tally
    description: >-
      Values with their counts, in ascending order, and with the counts of equal values added up.
    impls:
      - args: [{name: entries, value: "list<struct<any1, i64>>"}]
        return: list<struct<any1, i64>>
  - name: spark_tally_total
    description: >-
      The sum of the counts.
    impls:
      - args: [{name: entries, value: "list<struct<any1, i64>>"}]
        return: i64
  - name: spark_tally_place
    description: >-
      The place, counted from 1, of the entry at a fraction of the way through the counts, as for
      spark_value_at. MOST_FREQUENT takes the first with the greatest count, and ignores the fraction.
    impls:
      - args:
          - {name: choice, options: [DISCRETE, BEFORE, AFTER, MOST_FREQUENT]}
          - {name: entries, value: "list<struct<any1, i64>>"}
          - {name: fraction, value: fp64}
        return: i64
  - name: spark_join_frames
    description: >-
      Each binary after its length in four bytes, the highest first, and then the length -1.
    impls:
      - args: [{name: frames, value: list<binary>}]
        return: binary
  - name: spark_split_frames
    description: >-
      The binaries that spark_join_frames was given.
    impls:
      - args: [{name: joined, value: binary}]
        return: list<binary>
